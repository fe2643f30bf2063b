package shapes;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** What discovery must find in a class: one text for each pool. */
@Retention(RetentionPolicy.RUNTIME)
@interface Found {
  String[] value();
}

/** What the discover command must suggest for a class in which nothing is found. */
@Retention(RetentionPolicy.RUNTIME)
@interface Suggested {
  String value();
}

class Shot {
  boolean alive;
  int x;
  Shot next;

  Shot at(int x) {
    this.x = x;
    return this;
  }

  boolean isAlive() {
    return alive;
  }

  void setAlive(boolean alive) {
    this.alive = alive;
  }
}

class Rocket extends Shot {}

/** A home-made collection. */
class Heap<T> {
  private final Object[] items = new Object[64];
  private int size;

  int size() {
    return size;
  }

  void add(T item) {
    items[size++] = item;
  }

  @SuppressWarnings("unchecked")
  T removeLast() {
    return (T) items[--size];
  }
}
