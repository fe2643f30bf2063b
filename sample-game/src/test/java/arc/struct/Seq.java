package arc.struct;

import java.util.Arrays;

/** Stands in for Arc's list, with the public fields that it has. */
public class Seq<T> {
  public Object[] items = new Object[4];
  public int size;

  public void add(T item) {
    if (size == items.length) {
      items = Arrays.copyOf(items, size * 2);
    }
    items[size++] = item;
  }

  @SuppressWarnings("unchecked") // Only add fills the array.
  public T pop() {
    T last = (T) items[--size];
    items[size] = null;
    return last;
  }
}
