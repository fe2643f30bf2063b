package com.example.libraries;

import com.example.contract.CommonsFactory;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.NoSuchElementException;
import org.apache.commons.pool2.BaseKeyedPooledObjectFactory;
import org.apache.commons.pool2.PooledObject;
import org.apache.commons.pool2.impl.AbandonedConfig;
import org.apache.commons.pool2.impl.DefaultPooledObject;
import org.apache.commons.pool2.impl.GenericKeyedObjectPool;
import org.apache.commons.pool2.impl.GenericObjectPool;
import org.apache.commons.pool2.impl.SoftReferenceObjectPool;

/** The ways in which a Commons pool makes and ends objects by itself. */
public final class CommonsChores {
  public static final class Tended {}

  public static final class Abandoned {}

  public static final class Soft {}

  public static final class Broken {}

  public static final class Keyed {}

  /** A pool that has been collected has no idle objects. */
  private static final List<Object> POOLS = new ArrayList<>();

  private CommonsChores() {}

  public static void main(String[] args) throws Exception {
    tend();
    abandon();
    clearSoftly();
    invalidate();
    returnUnderTheWrongKey();
  }

  private static void clearSoftly() throws Exception {
    SoftReferenceObjectPool<Soft> pool =
        new SoftReferenceObjectPool<>(new CommonsFactory<>(Soft::new));
    POOLS.add(pool);
    for (Soft object : List.of(pool.borrowObject(), pool.borrowObject(), pool.borrowObject())) {
      pool.returnObject(object);
    }
    pool.clear();
    pool.returnObject(pool.borrowObject());
  }

  private static void invalidate() throws Exception {
    GenericObjectPool<Broken> pool = new GenericObjectPool<>(new CommonsFactory<>(Broken::new));
    POOLS.add(pool);
    for (int i = 0; i < 500; i++) {
      pool.invalidateObject(pool.borrowObject());
      pool.returnObject(pool.borrowObject());
    }
  }

  private static void returnUnderTheWrongKey() throws Exception {
    GenericKeyedObjectPool<String, Keyed> pool =
        new GenericKeyedObjectPool<>(
            new BaseKeyedPooledObjectFactory<>() {
              @Override
              public Keyed create(String key) {
                return new Keyed();
              }

              @Override
              public PooledObject<Keyed> wrap(Keyed object) {
                return new DefaultPooledObject<>(object);
              }
            });
    POOLS.add(pool);
    pool.returnObject("b", pool.borrowObject("b"));
    for (int i = 0; i < 3; i++) {
      Keyed object = pool.borrowObject("a");
      try {
        pool.returnObject("b", object); // @wrong-key
      } catch (IllegalStateException refused) {
        if (i == 0) {
          pool.returnObject("a", object);
        }
      }
    }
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
    int invalidated = 1;
    int idle = pool.getNumIdle();
    pool.close();
    System.out.printf(
        "created=%d discarded=%d swept=%d%n",
        pool.getCreatedCount(), pool.getDestroyedCount() - idle - invalidated, idle);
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
