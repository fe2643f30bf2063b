package dev.lifeguard.agent.performance;

import dev.lifeguard.agent.performance.events.FrameStatisticsEvent;
import dev.lifeguard.agent.performance.events.IntervalEvent;
import dev.lifeguard.agent.performance.events.LongFrameEvent;
import dev.lifeguard.agent.performance.frames.FrameTimer;
import dev.lifeguard.agent.performance.frames.LongFrames;
import dev.lifeguard.agent.performance.frames.LongFrames.LongFrame;
import java.util.Locale;

/** Writes the frame timer's figures as events. */
final class FrameRecorder {
  /** Totals count every long frame. Only this many of each interval get an event. */
  private static final int MAX_LONG_FRAME_EVENTS = 8;

  private final FrameTimer timer;
  private final LongFrames longFrames;
  private long framesWritten;
  private int longFramesWritten;

  FrameRecorder(FrameTimer timer, long framesSoFar) {
    this.timer = timer;
    framesWritten = framesSoFar;
    longFrames = new LongFrames(timer, OwnCollections::during);
  }

  /** Fills in the frames of an interval, and writes the totals if they changed. */
  void write(IntervalEvent interval, long frames, boolean evenIfUnchanged) {
    interval.frames = frames - framesWritten;
    framesWritten = frames;
    longFramesWritten = 0;
    interval.longestFrame = longFrames.update(this::writeLongFrame);
    if (interval.frames > 0 || (evenIfUnchanged && frames > 0)) {
      writeTotals(frames);
    }
  }

  private void writeTotals(long frames) {
    LongFrames.Totals totals = longFrames.totals();
    FrameStatisticsEvent event = new FrameStatisticsEvent();
    event.method = timer.method();
    event.frames = frames;
    event.median = totals.median();
    event.medianCall = totals.medianCall();
    event.longest = totals.longest();
    event.longFrames = totals.fromCollections() + totals.fromLifeguard() + totals.fromOther();
    event.longFromCollections = totals.fromCollections();
    event.longFromLifeguard = totals.fromLifeguard();
    event.waits = totals.waits();
    event.commit();
  }

  private void writeLongFrame(LongFrame frame) {
    if (++longFramesWritten <= MAX_LONG_FRAME_EVENTS) {
      long nanosAgo = System.nanoTime() - frame.end() + frame.nanos();
      LongFrameEvent event = new LongFrameEvent();
      event.frameStarted = System.currentTimeMillis() - nanosAgo / 1_000_000;
      event.frameTime = frame.nanos();
      event.pause = frame.pause();
      event.cause = frame.cause().name().toLowerCase(Locale.ROOT);
      event.commit();
    }
  }
}
