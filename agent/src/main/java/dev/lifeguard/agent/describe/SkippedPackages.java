package dev.lifeguard.agent.describe;

import java.util.List;

/**
 * Well-known code that runs beside a game and is not the game's. Its frames are folded in stacks,
 * and its private pools are not discovered: a finding in one would be nothing that a game can fix.
 */
public final class SkippedPackages {
  public static final List<String> PACKAGES =
      List.of(
          "kotlin.",
          "kotlinx.",
          "scala.",
          "org.junit.",
          "org.testng.",
          "org.gradle.",
          "worker.org.gradle.",
          "org.apache.maven.",
          "com.intellij.",
          "org.jacoco.",
          "org.lwjgl.",
          "ch.qos.logback.",
          "com.fasterxml.",
          "com.google.common.",
          "com.google.gson.",
          "it.unimi.dsi.",
          "okhttp3.",
          "okio.",
          "org.apache.commons.",
          "org.apache.kafka.",
          "org.apache.logging.",
          "org.apache.lucene.",
          "org.apache.tomcat.",
          "org.apache.xerces.",
          "org.eclipse.jetty.",
          "org.eclipse.jgit.",
          "org.h2.",
          "org.mozilla.javascript.");

  private SkippedPackages() {}
}
