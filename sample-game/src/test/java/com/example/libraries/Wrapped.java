package com.example.libraries;

import org.example.connections.Connections;
import org.example.connections.Connections.Connection;

/** Uses a pool only through another library's wrapper. */
public final class Wrapped {
  private Wrapped() {}

  public static void main(String[] args) throws Exception {
    Connections connections = new Connections();
    Connection twice = connections.open(); // @acquire
    twice.close(); // @first
    try {
      connections.giveBack(twice); // @again
    } catch (IllegalStateException refused) {
      System.out.println("refused");
    }
    for (int i = 0; i < 200; i++) {
      query(connections, i % 4 == 0);
      connections.ping();
    }
  }

  private static void query(Connections connections, boolean fails) throws Exception {
    Connection connection = connections.open(); // @leak
    if (!fails) {
      connections.giveBack(connection);
    }
  }
}
