package dev.lifeguard.agent.record;

import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.time.Duration;
import jdk.jfr.Recording;
import org.jspecify.annotations.Nullable;

/**
 * Has JFR write its buffers when we say so, instead of once a second. So a finding is on disk
 * before the game can crash, and nothing is written before we have seen that there is room. JFR has
 * no public way to do this; where its inner one has changed, it keeps its own schedule.
 */
final class Flusher {
  private static final String INTERNAL = "jdk.jfr.internal.";

  private @Nullable Object metadata;
  private @Nullable Method flush;

  /** Must come before the recording starts. */
  void takeOver(Recording recording) {
    try {
      Class<?> repository = Class.forName(INTERNAL + "MetadataRepository");
      metadata = repository.getMethod("getInstance").invoke(null);
      flush = repository.getMethod("flush");
      Class<?> access = Class.forName(INTERNAL + "PrivateAccess");
      Object inner =
          access
              .getMethod("getPlatformRecording", Recording.class)
              .invoke(access.getMethod("getInstance").invoke(null), recording);
      inner
          .getClass()
          .getMethod("setFlushInterval", Duration.class)
          .invoke(inner, Duration.ofDays(1));
    } catch (ReflectiveOperationException anotherJdk) {
      // The file is then up to a second further behind.
    }
  }

  void flush() throws IOException {
    try {
      if (flush != null) {
        flush.invoke(metadata);
      }
    } catch (ReflectiveOperationException e) {
      if (e instanceof InvocationTargetException && e.getCause() instanceof Error error) {
        throw error;
      }
      throw new IOException("JFR did not flush", e);
    }
  }
}
