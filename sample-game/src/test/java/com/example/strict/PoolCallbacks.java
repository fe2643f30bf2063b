package com.example.strict;

import static com.example.strict.Sink.keep;

import com.badlogic.gdx.math.Vector2;
import com.badlogic.gdx.utils.Array;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** A pool with an idle flag passes all its members to callbacks. The argument picks the scene. */
public final class PoolCallbacks {
  public static final String POOLS =
      """
      pools:
        - class: com.example.strict.PoolCallbacks$Layer
          acquire: recycle
          idleWhen: {field: "com.example.strict.PoolCallbacks$Sprite#exists", is: false}
      """;

  private PoolCallbacks() {}

  public static final class Sprite implements Comparable<Sprite> {
    final Vector2 position = new Vector2();
    boolean exists = true;
    int depth;
    Sprite leader = this;

    int getDepth() {
      return depth;
    }

    int bottom() {
      return depth + 1;
    }

    @Override
    public int compareTo(Sprite other) {
      return Integer.compare(depth, other.depth);
    }
  }

  static class Layer {
    final List<Sprite> members = new ArrayList<>();
    final List<Sprite> shown = new ArrayList<>();

    Sprite recycle() {
      Sprite sprite = firstIdle();
      if (sprite == null) {
        sprite = new Sprite();
        members.add(sprite);
      }
      shown.add(sprite);
      return sprite;
    }

    private Sprite firstIdle() {
      for (Sprite sprite : members) {
        if (!sprite.exists) {
          return sprite;
        }
      }
      return null;
    }

    void sort(Comparator<Sprite> order) {
      keep(order.compare(members.get(0), members.get(1)));
      members.sort(order);
    }

    void sortShown(Comparator<Sprite> order) {
      keep(members.get(0));
      shown.sort(order);
    }

    void each(Consumer<Sprite> action) {
      members.forEach(action);
    }

    void drawAll() {
      for (int i = 0; i < members.size(); i++) {
        keep(members.get(i).bottom()); // @loop
      }
    }
  }

  static final class SortedLayer extends Layer {
    void tidy(Predicate<Sprite> unwanted) {
      Collections.sort(members);
      members.removeIf(unwanted);
      keep(members.stream().filter(unwanted).mapToInt(sprite -> sprite.depth).sum());
      Array.with(members.toArray(new Sprite[0])).sort(Comparator.comparing(Sprite::bottom));
    }
  }

  public static void main(String[] args) {
    SortedLayer layer = new SortedLayer();
    Sprite live = layer.recycle();
    Sprite dead = layer.recycle();
    for (int i = 1; i < 5; i++) {
      dead.exists = false;
      dead = layer.recycle();
      dead.exists = true;
      dead.depth = i;
    }
    live.leader = dead;
    dead.exists = false;
    sound(layer, live);
    fault(args[0], layer, dead);
  }

  private static void sound(SortedLayer layer, Sprite live) {
    layer.sort((a, b) -> Integer.compare(a.depth, b.depth));
    layer.sort((a, b) -> Float.compare(a.position.len(), b.position.x));
    layer.sort((a, b) -> Integer.compare(gap(a, live), gap(b, live)));
    layer.sort(Comparator.comparingInt(Sprite::getDepth));
    layer.sort(new ByBottom());
    layer.tidy(sprite -> sprite.depth < 0);
  }

  private static void fault(String scene, Layer layer, Sprite dead) {
    List<Sprite> own = List.of(dead);
    switch (scene) {
      case "captured" -> layer.sort((a, b) -> a.depth - b.depth + dead.depth); // @captured
      case "called" -> layer.sort((a, b) -> a.depth - b.depth + dead.bottom()); // @called
      case "helper" -> layer.sort((a, b) -> gap(a, dead) - gap(b, dead));
      case "field" -> layer.each(sprite -> keep(sprite.leader.depth)); // @field
      case "nested" -> layer.each(sprite -> own.forEach(held -> keep(held.depth))); // @nested
      case "copy" -> new ArrayList<>(layer.members).sort(new ByBottom());
      case "shown" -> layer.sortShown((a, b) -> a.depth - b.depth); // @shown
      case "loop" -> layer.drawAll();
      default -> keep(scene);
    }
  }

  private static int gap(Sprite from, Sprite to) {
    return from.depth - to.depth; // @helper
  }

  private static final class ByBottom implements Comparator<Sprite> {
    @Override
    public int compare(Sprite a, Sprite b) {
      Sprite first = a;
      return Integer.compare(first.bottom(), b.bottom()); // @copy
    }
  }
}
