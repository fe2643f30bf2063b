package dev.lifeguard.reports.performance;

import dev.lifeguard.reports.fixtures.TestEvent;
import dev.lifeguard.reports.model.Report;
import dev.lifeguard.reports.reading.AllocationSample;
import dev.lifeguard.reports.reading.AllocationSample.Frame;
import dev.lifeguard.reports.reading.EventFields;
import dev.lifeguard.reports.reading.UnreadableRecording;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Builds the events of a run, a second at a time. The game is the package com.example. */
final class PlayedRun {
  private static final long MAIN_THREAD = 1;

  private final String id;
  private final List<TestEvent> events = new ArrayList<>();
  private long millis;
  private long frames;
  private long bytesPerSecond;

  PlayedRun(String id) {
    this.id = id;
    add(
        TestEvent.of(EventFields.GAME_PACKAGE)
            .with("name", "com.example")
            .with("extension", ".java"));
  }

  PlayedRun add(TestEvent event) {
    events.add(event);
    return this;
  }

  PlayedRun seconds(int seconds, int framesEach, long bytesEach) {
    bytesPerSecond = bytesEach;
    for (int i = 0; i < seconds; i++) {
      millis += 1000;
      frames += framesEach;
      add(
          TestEvent.of(EventFields.INTERVAL)
              .after(millis)
              .with("elapsed", 1000)
              .with("frames", framesEach)
              .with("allocated", bytesEach)
              .with("allocationKnown", true)
              .with("lastOldThreadId", 10));
    }
    return this;
  }

  /** Samples on the main thread. Each frame is written as {@code Class#method:line}. */
  PlayedRun samples(long at, int count, long weight, String type, String... stack) {
    return samplesOn(MAIN_THREAD, "main", at, count, weight, type, stack);
  }

  /**
   * Fifty samples on the main thread, spread over five seconds, that stand for all their garbage.
   */
  PlayedRun steadySamples(String type, String... stack) {
    for (int i = 0; i < 50; i++) {
      samples(2000 + 100L * i, 1, bytesPerSecond / 10, type, stack);
    }
    return this;
  }

  PlayedRun samplesOn(
      long thread, String name, long at, int count, long weight, String type, String... stack) {
    List<Frame> frames =
        Arrays.stream(stack)
            .map(frame -> frame.split("[#:]", -1))
            .map(parts -> new Frame(parts[0], parts[1], Integer.parseInt(parts[2])))
            .toList();
    for (int i = 0; i < count; i++) {
      add(TestEvent.sample(new AllocationSample(thread, name, type, frames), weight).after(at + i));
    }
    return this;
  }

  List<TestEvent> events() {
    List<TestEvent> all = new ArrayList<>(events);
    all.add(TestEvent.run(id).after(millis));
    if (frames > 0) {
      all.add(TestEvent.of(EventFields.FRAME_STATISTICS).with("frames", frames).with("median", 16));
    }
    return all;
  }

  Report report() throws UnreadableRecording {
    return TestEvent.report(List.of(events()));
  }
}
