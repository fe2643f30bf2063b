package com.example.safety;

import java.util.ArrayDeque;

/** A hand-written pool that trips over null in every way that the JVM has words for. */
public final class Nulls {
  static final class Coin {
    Coin next;
    Coin[] change = new Coin[2];
    int value;
  }

  private final ArrayDeque<Coin> idle = new ArrayDeque<>();
  private Coin spare;

  Coin take(long time, int trip, Coin hint) {
    Coin none = spare;
    Coin[] row = null;
    switch (trip) {
      case 0 -> spare.value++;
      case 1 -> hint.value++;
      case 2 -> none.value++;
      case 3 -> {
        for (Coin coin : row) {
          coin.value++;
        }
      }
      default -> {}
    }
    Coin coin = idle.poll();
    return coin == null ? new Coin() : coin;
  }

  void give(int trip, Coin coin) {
    switch (trip) {
      case 4 -> coin.next.value++;
      case 5 -> {
        int index = trip - 4;
        coin.change[index].value++;
      }
      case 6 -> {
        coin = coin.next;
        coin.value++;
      }
      default -> idle.add(coin);
    }
  }

  public static void main(String[] args) {
    Nulls pool = new Nulls();
    for (int trip = 0; trip < 8; trip++) {
      try {
        pool.give(trip, pool.take(0, trip, null));
      } catch (NullPointerException e) {
        System.out.println(e.getMessage() + " at " + e.getStackTrace()[0]);
      }
    }
  }
}
