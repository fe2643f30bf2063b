package dev.lifeguard.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.example.counts.RandomPlay;
import dev.lifeguard.e2e.Report.Finding;
import dev.lifeguard.e2e.Report.Pool;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ModelIT {

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3, 4})
  void countsAndMisuseAgreeWithASimpleModel(long seed) {
    Run run = Game.of(RandomPlay.class).args(Long.toString(seed)).run().succeeded();
    Model model = new Model();
    run.stdout().lines().map(line -> line.split(" ")).forEach(model::apply);
    Report report = run.report();

    for (int i = 0; i < model.pools.size(); i++) {
      Counts expected = model.pools.get(i);
      Pool pool = report.madeAt(Line.marked(RandomPlay.class, "pool-" + i));
      assertThat(pool).isEqualTo(expected.inPlaceOfThoseOf(pool));
    }
    Map<String, Long> found = new HashMap<>();
    for (Finding fault : report.faults()) {
      found.merge(fault.kind(), fault.count(), Long::sum);
    }
    assertThat(found).isEqualTo(model.faults).containsKeys("double-release", "wrong-pool");
  }

  private static final class Counts {
    long acquires;
    long releases;
    long created;
    long discarded;
    long swept;
    long inUse;
    long peakInUse;
    long idle;

    Pool inPlaceOfThoseOf(Pool pool) {
      return new Pool(
          pool.name(),
          pool.type(),
          acquires,
          releases,
          created,
          discarded,
          swept,
          inUse,
          peakInUse,
          idle,
          pool.lost(),
          pool.suggestedMax());
    }
  }

  private static final class Model {
    final List<Counts> pools = RandomPlay.CAPS.stream().map(cap -> new Counts()).toList();
    final Map<String, Long> faults = new HashMap<>();

    /** For each object that a pool has seen, where its present owners got it. */
    private final Map<String, Deque<Counts>> owners = new HashMap<>();

    void apply(String[] words) {
      int index = Integer.parseInt(words[1]);
      Counts pool = pools.get(index);
      switch (words[0]) {
        case "create" -> {
          pool.created++;
          pool.idle++;
        }
        case "acquire" -> acquire(pool, words[2]);
        case "release" -> release(pool, RandomPlay.CAPS.get(index), words[2]);
        case "clear" -> {
          pool.swept += pool.idle;
          pool.idle = 0;
        }
        default -> throw new IllegalArgumentException(words[0]);
      }
    }

    private void acquire(Counts pool, String object) {
      pool.acquires++;
      pool.idle--;
      pool.inUse++;
      pool.peakInUse = Math.max(pool.peakInUse, pool.inUse);
      owners.computeIfAbsent(object, first -> new ArrayDeque<>()).add(pool);
    }

    private void release(Counts pool, int cap, String object) {
      pool.releases++;
      if (pool.idle < cap) {
        pool.idle++;
      } else {
        pool.discarded++;
      }
      Deque<Counts> homes = owners.putIfAbsent(object, new ArrayDeque<>());
      if (homes == null) {
        return;
      }
      Counts home = homes.poll();
      if (home == null) {
        faults.merge("double-release", 1L, Long::sum);
        return;
      }
      home.inUse--;
      if (home != pool) {
        faults.merge("wrong-pool", 1L, Long::sum);
      }
    }
  }
}
