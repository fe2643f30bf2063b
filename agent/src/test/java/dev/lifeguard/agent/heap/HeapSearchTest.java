package dev.lifeguard.agent.heap;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.ref.SoftReference;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HeapSearchTest {
  private static final int NO_LIMIT = Integer.MAX_VALUE;

  static class Node {
    Object left;
    Object right;
  }

  static final class Engine extends Node {
    Object all;
  }

  static final class Idle extends Node {}

  static final class Game {
    static Object current;
  }

  private final HeapSearch search =
      new HeapSearch(
          new ClassLayouts(
              new FieldNames(),
              (Engine.class.getName() + "#all")::equals,
              type -> false,
              type -> false),
          Idle.class::isInstance);

  @AfterEach
  void close() {
    Game.current = null;
    search.close();
  }

  @Test
  void aPathNamesFieldsAndLeavesOutTheInsidesOfCollections() {
    Object target = new Object();
    Node world = new Node();
    world.left = new HashMap<>(Map.of("key", new ArrayList<>(List.of(target))));
    Game.current = world;

    run(Game.class, NO_LIMIT);

    assertThat(HolderPaths.to(search, search.indexOf(target)))
        .containsExactly("Game.current", "Node.left");
  }

  @Test
  void aLinkedListOfTheGamesOwnIsOneStep() {
    Node last = new Node();
    Node head = last;
    for (int i = 0; i < 50; i++) {
      Node before = new Node();
      before.right = head;
      head = before;
    }

    run(new Root("a local", new Object[] {head}), NO_LIMIT);

    assertThat(HolderPaths.to(search, search.indexOf(last)))
        .containsExactly("a local", "Node.right");
  }

  @Test
  void softReferencesHoldAndWeakOnesDoNot() {
    Object soft = new Object();
    Object weak = new Object();

    run(List.of(new SoftReference<>(soft), new WeakReference<>(weak)), NO_LIMIT);

    assertThat(search.indexOf(soft)).isNotNegative();
    assertThat(search.indexOf(weak)).isEqualTo(HeapSearch.NONE);
  }

  @Test
  void registriesAndPostponedObjectsWaitUntilAskedFor() {
    Engine engine = new Engine();
    Idle idle = new Idle();
    engine.left = idle;
    engine.all = new Object();
    idle.left = new Object();

    run(engine, NO_LIMIT);
    assertThat(search.indexOf(engine.all)).isEqualTo(HeapSearch.NONE);
    search.runThroughRegistries();
    assertThat(search.indexOf(engine.all)).isNotNegative();
    assertThat(search.indexOf(idle.left)).isEqualTo(HeapSearch.NONE);
    search.runThrough(search.nextPostponed(0), search.fieldsOf(idle)[0]);
    assertThat(search.indexOf(idle.left)).isNotNegative();
  }

  @Test
  void aSearchGivesUpAtItsLimit() {
    Object[] many = new Object[10_000];
    for (int i = 0; i < many.length; i++) {
      many[i] = new Object();
    }

    run(many, 1_000);

    assertThat(search.gaveUp()).isTrue();
    assertThat(search.size()).isLessThanOrEqualTo(1_000);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3})
  void itReachesExactlyWhatASimpleTraversalDoes(int seed) {
    Random random = new Random(seed);
    Node[] nodes = new Node[20_000];
    for (int i = 0; i < nodes.length; i++) {
      nodes[i] = new Node();
    }
    for (Node node : nodes) {
      node.left = nodes[random.nextInt(nodes.length)];
      node.right = nodes[random.nextInt(nodes.length)];
    }
    Set<Object> expected = Collections.newSetFromMap(new IdentityHashMap<>());
    for (List<Object> open = new ArrayList<>(List.of(nodes[0])); !open.isEmpty(); ) {
      Node next = (Node) open.remove(open.size() - 1);
      if (expected.add(next)) {
        open.addAll(List.of(next.left, next.right));
      }
    }

    run(nodes[1], NO_LIMIT);
    run(nodes[0], NO_LIMIT);

    assertThat(search.size()).isEqualTo(expected.size());
    assertThat(nodes).allMatch(node -> expected.contains(node) == (search.indexOf(node) >= 0));
  }

  private void run(Object root, int limit) {
    search.start(limit);
    search.addRoot(root);
    search.run();
  }
}
