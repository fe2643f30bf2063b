package com.example.kit;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;

/** Runs work on other threads, and passes its failures on. */
public final class Threads {
  private Threads() {}

  public static CompletableFuture<Void> start(String name, Runnable work) {
    return CompletableFuture.runAsync(work, task -> new Thread(task, name).start());
  }

  public static void run(String name, Runnable work) {
    start(name, work).join();
  }

  public static void runTogether(int threads, Runnable work) {
    List<CompletableFuture<Void>> started =
        IntStream.range(0, threads).mapToObj(i -> start("worker-" + i, work)).toList();
    started.forEach(CompletableFuture::join);
  }
}
