package com.example.safety;

import com.esotericsoftware.kryo.util.Pool;
import com.example.kit.Garbage;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;

/** Serves so many requests, each on a virtual thread of its own, and prints the heap in use. */
public final class Crowd {
  public static final class Request {}

  private static final int AT_ONCE = 200;

  private Crowd() {}

  @SuppressWarnings("ThreadPriorityCheck") // Yielding lets a request change its carrier thread.
  public static void main(String[] args) throws Exception {
    Pool<Request> pool =
        new Pool<>(true, false) {
          @Override
          protected Request create() {
            return new Request();
          }
        };
    ExecutorService threads =
        (ExecutorService) Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null);
    Semaphore room = new Semaphore(AT_ONCE);
    for (int i = Integer.parseInt(args[0]); i > 0; i--) {
      room.acquire();
      threads.execute(
          () -> {
            Request request = pool.obtain();
            Thread.yield();
            pool.free(request);
            room.release();
          });
    }
    room.acquire(AT_ONCE);
    Garbage.collect();
    System.out.println(Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory());
  }
}
