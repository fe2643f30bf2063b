package com.example.strict;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lifeguard.pool.Distributor;
import dev.lifeguard.pool.Pooled;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;

/** Uses one of its ten objects at a time, waits for a line, and then needs them all. */
public final class FixedPool {
  private FixedPool() {}

  static final class Voice extends Pooled<String> {
    Voice() {
      super("voice");
    }
  }

  public static void main(String[] args) throws IOException {
    Distributor<String, Voice> pool = new Distributor<>();
    for (int i = 0; i < 10; i++) {
      pool.addIdle(new Voice());
    }
    for (int i = 0; i < 100; i++) {
      pool.acquire("voice").release();
    }
    System.out.println("waiting");
    Sink.keep(new BufferedReader(new InputStreamReader(System.in, UTF_8)).readLine());
    int got = 0;
    while (pool.acquire("voice") != null) {
      got++;
    }
    System.out.println("got " + got);
  }
}
