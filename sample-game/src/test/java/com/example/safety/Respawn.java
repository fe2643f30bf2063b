package com.example.safety;

import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Starts the real game with its own flags and exits last, as libGDX's StartupHelper does. */
public final class Respawn {
  private Respawn() {}

  public static void main(String[] args) throws Exception {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), Skirmish.class.getName()));
    new ProcessBuilder(command).inheritIO().start().waitFor();
  }
}
