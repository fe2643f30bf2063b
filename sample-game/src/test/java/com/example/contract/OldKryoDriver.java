package com.example.contract;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.pool.KryoPool;

/** Kryo 4, which pools only its own instances. */
public final class OldKryoDriver implements Driver<Kryo> {

  private final KryoPool pool = new KryoPool.Builder(Kryo::new).build();

  @Override
  public Kryo acquire() {
    return pool.borrow(); // @acquire
  }

  @Override
  public Kryo acquireToForget() {
    return pool.borrow(); // @forget
  }

  @Override
  public void release(Kryo item) {
    pool.release(item); // @first
  }

  @Override
  public void releaseAgain(Kryo item) {
    pool.release(item); // @again
  }
}
