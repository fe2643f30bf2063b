package org.example.connections;

import org.apache.commons.pool2.BasePooledObjectFactory;
import org.apache.commons.pool2.PooledObject;
import org.apache.commons.pool2.impl.DefaultPooledObject;
import org.apache.commons.pool2.impl.GenericObjectPool;
import org.apache.commons.pool2.impl.GenericObjectPoolConfig;

/** A library's class that hides a Commons pool behind methods of its own, as Jedis's does. */
public final class Connections {
  public final class Connection implements AutoCloseable {
    @Override
    public void close() {
      giveBack(this);
    }
  }

  private final GenericObjectPool<Connection> pool;

  public Connections() {
    GenericObjectPoolConfig<Connection> config = new GenericObjectPoolConfig<>();
    config.setJmxEnabled(false);
    config.setMaxTotal(-1);
    pool =
        new GenericObjectPool<>(
            new BasePooledObjectFactory<>() {
              @Override
              public Connection create() {
                return new Connection();
              }

              @Override
              public PooledObject<Connection> wrap(Connection connection) {
                return new DefaultPooledObject<>(connection);
              }
            },
            config);
  }

  public Connection open() throws Exception {
    return pool.borrowObject();
  }

  public void giveBack(Connection connection) {
    giveBackNow(connection);
  }

  /** Loses a connection, which is no fault of its caller's. */
  public void ping() throws Exception {
    pool.borrowObject();
  }

  private void giveBackNow(Connection connection) {
    pool.returnObject(connection);
  }
}
