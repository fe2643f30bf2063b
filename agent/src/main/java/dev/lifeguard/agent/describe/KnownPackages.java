package dev.lifeguard.agent.describe;

import java.util.List;

/** Packages of well-known libraries that have no built-in pool descriptions. */
public final class KnownPackages {
  /**
   * General-purpose code that runs beside a game. Discovery skips it, since a finding in one of its
   * private pools would be nothing that a game can fix.
   */
  public static final List<String> SKIPPED =
      List.of(
          "kotlin.",
          "kotlinx.",
          "scala.",
          "org.junit.",
          "dev.lifeguard.junit.",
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

  /** Libraries for games, which a fat jar may give no other sign of. Discovery searches them. */
  public static final List<String> GAME_LIBRARIES =
      List.of(
          "aurelienribon.tweenengine.",
          "box2dLight.",
          "com.bulletphysics.",
          "com.crashinvaders.vfx.",
          "com.dongbat.jbump.",
          "com.esotericsoftware.spine.",
          "com.github.tommyettinger.textra.",
          "com.kotcrab.vis.",
          "com.rafaskoberg.gdx.",
          "net.mgsx.gltf.",
          "org.dyn4j.",
          "org.jbox2d.",
          "org.joml.",
          "org.newdawn.slick.",
          "space.earlygrey.shapedrawer.");

  private KnownPackages() {}
}
