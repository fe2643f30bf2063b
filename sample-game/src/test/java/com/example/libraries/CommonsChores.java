package com.example.libraries;

import com.example.contract.CommonsFactory;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.NoSuchElementException;
import org.apache.commons.pool2.impl.AbandonedConfig;
import org.apache.commons.pool2.impl.GenericObjectPool;

/** The ways in which a Commons pool makes and ends objects by itself. */
public final class CommonsChores {
  public static final class Tended {}

  public static final class Abandoned {}

  private CommonsChores() {}

  public static void main(String[] args) throws Exception {
    tend();
    abandon();
  }

  private static void tend() throws Exception {
    GenericObjectPool<Tended> pool = new GenericObjectPool<>(new CommonsFactory<>(Tended::new));
    pool.setMaxTotal(4);
    pool.setMaxIdle(2);
    pool.setBlockWhenExhausted(false);
    pool.addObjects(2);
    Deque<Tended> held = new ArrayDeque<>();
    try {
      while (true) {
        held.add(pool.borrowObject());
      }
    } catch (NoSuchElementException exhausted) {
      pool.invalidateObject(held.remove());
    }
    held.forEach(pool::returnObject);
    int idle = pool.getNumIdle();
    pool.close();
    System.out.printf(
        "created=%d discarded=%d swept=%d%n",
        pool.getCreatedCount(), pool.getDestroyedCount() - idle, idle);
  }

  private static void abandon() throws Exception {
    AbandonedConfig impatient = new AbandonedConfig();
    impatient.setRemoveAbandonedOnMaintenance(true);
    impatient.setRemoveAbandonedTimeout(Duration.ZERO);
    GenericObjectPool<Abandoned> pool =
        new GenericObjectPool<>(new CommonsFactory<>(Abandoned::new));
    pool.setAbandonedConfig(impatient);
    Abandoned object = pool.borrowObject(); // @abandoned
    while (pool.getNumActive() > 0) {
      pool.evict();
    }
    pool.returnObject(object);
  }
}
