package com.example.handmade;

import com.example.handmade.Certain.ActiveAndFree;
import com.example.handmade.Certain.ArrayAndIndex;
import com.example.handmade.Certain.Delegating;
import com.example.handmade.Certain.FieldForEachKey;
import com.example.handmade.Certain.FreeList;
import com.example.handmade.Certain.GuardedFifo;
import com.example.handmade.Certain.Linked;
import com.example.handmade.Certain.Listed;
import com.example.handmade.Certain.MapOfLists;
import com.example.handmade.Certain.OnlyBulk;
import com.example.handmade.Certain.OwnPool;
import com.example.handmade.Certain.Plain;
import com.example.handmade.Doubtful.FlagScan;
import com.example.handmade.Doubtful.Group;
import com.example.handmade.Doubtful.Prefilled;
import com.example.handmade.Doubtful.Scratch;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Plays every shape of pool alike. The argument is {@code healthy}, or {@code faulty} for a leak
 * and then a double release.
 */
@SuppressWarnings("UnnecessaryMethodReference") // A lambda has a line, for the findings to name.
public final class Shapes {
  public static final int FRAMES = 2000;
  public static final int EACH_FRAME = 4;
  public static final int FRAMES_FOR_EACH_LEAK = 10;

  private final boolean faulty;

  private Shapes(boolean faulty) {
    this.faulty = faulty;
  }

  public static void main(String[] args) {
    Shapes shapes = new Shapes(args[0].equals("faulty"));
    shapes.playCertain();
    shapes.playDoubtful();
  }

  private void playCertain() {
    FreeList<Plain> list = new FreeList<>(Plain::new, 1000);
    play(
        () -> list.newObject(), // @free_list-acquire
        it -> list.free(it), // @free_list-release
        it -> list.free(it)); // @free_list-again
    GuardedFifo guarded = new GuardedFifo();
    play(
        () -> guarded.get(), // @guarded-acquire
        it -> guarded.free(it),
        it -> guarded.free(it));
    ActiveAndFree<Listed> pair =
        new ActiveAndFree<>() {
          @Override
          protected Listed make() {
            return new Listed();
          }
        };
    play(
        () -> pair.obtain(), // @active_and_free-acquire
        it -> pair.free(it), // @active_and_free-release
        it -> pair.free(it)); // @active_and_free-again
    play(
        () -> OnlyBulk.get(), // @only_bulk-acquire
        it -> OnlyBulk.recycle(Set.of(it)),
        it -> OnlyBulk.recycle(Set.of(it)));
    play(
        () -> FieldForEachKey.get(false), // @first_key-acquire
        it -> FieldForEachKey.giveBack(it), // @first_key-release
        it -> FieldForEachKey.giveBack(it)); // @first_key-again
    play(
        () -> FieldForEachKey.get(true), // @second_key-acquire
        it -> FieldForEachKey.giveBack(it), // @second_key-release
        it -> FieldForEachKey.giveBack(it)); // @second_key-again
    MapOfLists map = new MapOfLists();
    play(
        () -> map.obtain("red"), // @map_of_lists-acquire
        it -> map.free(it, "red"), // @map_of_lists-release
        it -> map.free(it, "red")); // @map_of_lists-again
    play(
        () -> Delegating.POOL.newObject(), // @delegating-acquire
        it -> it.recycle(), // @delegating-release
        it -> it.recycle()); // @delegating-again
    play(
        () -> OwnPool.retain(), // @own_pool-acquire
        it -> it.release(), // @own_pool-release
        it -> it.release()); // @own_pool-again
    play(
        () -> Linked.obtain(), // @linked-acquire
        it -> it.recycle(), // @linked-release
        it -> it.recycle()); // @linked-again
    ArrayAndIndex array = new ArrayAndIndex();
    play(
        () -> array.take(), // @array-acquire
        it -> array.give(it), // @array-release
        it -> array.give(it)); // @array-again
  }

  private void playDoubtful() {
    Prefilled prefilled = new Prefilled(FRAMES);
    play(
        () -> prefilled.allocate(), // @prefilled-acquire
        it -> prefilled.release(it), // @prefilled-release
        it -> prefilled.release(it)); // @prefilled-again
    Group group = new Group();
    play(
        () -> group.recycle(), // @kill_method-acquire
        it -> it.kill(),
        it -> it.kill());
    FlagScan scan = new FlagScan();
    play(
        () -> scan.get(), // @idle_flag-acquire
        it -> it.alive = false,
        it -> it.alive = false);
    play(
        () -> Scratch.get(), // @thread_local-acquire
        it -> it.release(), // @thread_local-release
        it -> it.release()); // @thread_local-again
  }

  private <T> void play(Supplier<T> acquire, Consumer<T> release, Consumer<T> again) {
    List<T> held = new ArrayList<>();
    for (int frame = 1; frame <= FRAMES; frame++) {
      held.clear();
      for (int i = 0; i < EACH_FRAME; i++) {
        held.add(acquire.get());
      }
      if (faulty && frame % FRAMES_FOR_EACH_LEAK == 0) {
        held.remove(0);
      }
      for (int i = held.size() - 1; i >= 0; i--) {
        release.accept(held.get(i));
      }
    }
    if (faulty) {
      again.accept(held.get(0));
    }
  }
}
