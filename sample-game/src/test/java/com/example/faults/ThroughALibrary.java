package com.example.faults;

import org.thirdparty.Lights;

/** Makes a library release an object twice. */
public final class ThroughALibrary {
  private ThroughALibrary() {}

  public static void main(String[] args) {
    Lights lights = new Lights();
    Lights.Light light = lights.turnOn();
    lights.turnOff(light);
    lights.turnOff(light); // @again
  }
}
