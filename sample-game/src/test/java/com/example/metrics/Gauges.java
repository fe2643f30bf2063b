package com.example.metrics;

import com.badlogic.gdx.utils.Pool;
import com.example.kit.MakerPool;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingStream;

/** A server that uses the recipe in docs/metrics.md, and ends once its gauges have caught up. */
public final class Gauges {
  static final class Bullet {}

  private static final Pool<Bullet> BULLETS = new MakerPool<>(Bullet::new);
  private static final List<Bullet> FLYING = new ArrayList<>();

  private Gauges() {}

  static RecordingStream publishPools(MeterRegistry registry) {
    Map<Integer, RecordedEvent> latest = new ConcurrentHashMap<>();
    RecordingStream stream = new RecordingStream();
    stream.setReuse(false);
    stream.onEvent(
        "lifeguard.PoolStatistics",
        event -> {
          int id = event.getInt("poolId");
          if (latest.put(id, event) == null) {
            for (String figure : List.of("inUse", "idle", "created", "lost")) {
              Gauge.builder("lifeguard.pool." + figure, () -> latest.get(id).getDouble(figure))
                  .tag("pool", event.getString("pool"))
                  .register(registry);
            }
          }
        });
    stream.startAsync();
    return stream;
  }

  public static void main(String[] args) throws InterruptedException {
    MeterRegistry registry = new SimpleMeterRegistry();
    try (RecordingStream unused = publishPools(registry)) {
      for (int i = 0; i < 30; i++) {
        FLYING.add(BULLETS.obtain());
      }
      printWhenInUseIs(30, registry);
      FLYING.subList(0, 20).forEach(bullet -> BULLETS.free(bullet));
      printWhenInUseIs(10, registry);
    }
  }

  private static void printWhenInUseIs(int objects, MeterRegistry registry)
      throws InterruptedException {
    while (registry.getMeters().size() < 4
        || registry.get("lifeguard.pool.inUse").gauge().value() != objects) {
      Thread.sleep(50);
    }
    Gauge idle = registry.get("lifeguard.pool.idle").gauge();
    System.out.println(
        idle.getId().getTag("pool") + ": " + objects + " in use, " + idle.value() + " idle");
  }
}
