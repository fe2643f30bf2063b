package dev.lifeguard.agent.performance.size;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Here an array measures its length and any other object 1, so that sums show what was counted. */
@SuppressWarnings("unused")
class CreationSizeTest {
  private static final int[] LEVEL = new int[500_000];

  static class Vector {
    float x;
  }

  static class Base {
    final Vector position = new Vector();
  }

  static class Path extends Base {
    final int[] cells = new int[1000];
    final int[] level;
    final int[] global = LEVEL;
    Vector target;
    Path next;

    Path(int[] level) {
      this.level = level;
    }
  }

  static class Mesh {
    final float[][] grid = new float[10][100];
    final List<Vector> points = new ArrayList<>(20);
    final ByteBuffer bytes = ByteBuffer.allocate(3000);

    Mesh() {
      addPoint();
    }

    private void addPoint() {
      points.add(new Vector());
    }
  }

  static class Packet {
    final byte[] data;

    Packet(byte[] data) {
      this.data = data;
    }
  }

  static class Packets {
    static Packet create() {
      return new Packet(new byte[1500]);
    }
  }

  static class Sound {
    void dispose() {}
  }

  static class IntList {
    int[] items = new int[16];
  }

  static class Route {
    final IntList steps = new IntList();
  }

  static class Lazy {
    IntList steps;
  }

  static class LazyInJdk {
    List<Vector> points;
  }

  static class LazyBuffer extends Base {
    ByteBuffer bytes;
  }

  static class Names extends ArrayList<String> {
    private static final long serialVersionUID = 1;
  }

  @Test
  void anObjectThatCanGainStorageIsResizable() {
    assertThat(
            List.of(
                new IntList(),
                new Route(),
                new Lazy(),
                new LazyInJdk(),
                new LazyBuffer(),
                new Names(),
                new Mesh(),
                new ByteArrayOutputStream()))
        .allMatch(object -> measure(object).resizable());
    assertThat(List.of(Packets.create(), ByteBuffer.allocate(8), new int[8]))
        .noneMatch(object -> measure(object).resizable());
  }

  @Test
  void partsFromConstructorsCountAndSharedOnesDoNot() {
    Path path = new Path(LEVEL);
    path.target = new Vector();
    path.next = new Path(LEVEL);

    assertThat(measure(path)).isEqualTo(new CreationSize.Result(1 + 1 + 1000, false, false, false));
  }

  @Test
  void arraysOfArraysCollectionsAndBuffersCount() {
    assertThat(measure(new Mesh()).bytes()).isEqualTo(1 + (10 + 1000) + (1 + 20 + 1) + (1 + 3000));
  }

  @Test
  void anArgumentCountsIfTheFactoryAllocatesIt() {
    assertThat(measure(Packets.create(), Packets.class.getName()).bytes()).isEqualTo(1501);
    assertThat(measure(Packets.create()).bytes()).isEqualTo(1);
  }

  @Test
  void smallObjectsAreRemovableAndDisposableOnesHoldAResource() {
    assertThat(measure(new Base())).isEqualTo(new CreationSize.Result(2, true, false, false));
    assertThat(measure(new Sound()).holdsResource()).isTrue();
    assertThat(measure(ByteBuffer.allocate(4096)).bytes()).isEqualTo(4097);
  }

  private static CreationSize.Result measure(Object object, String... factories) {
    return new CreationSize(
            object,
            List.of(factories),
            part -> part.getClass().isArray() ? Array.getLength(part) : 1)
        .get();
  }
}
