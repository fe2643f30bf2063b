package arc.util.pooling;

import arc.struct.Seq;

/** Stands in for Arc's pool, which is not on Maven Central: the same names, and no more. */
public abstract class Pool<T> {
  public final int max;
  private final Seq<T> freeObjects = new Seq<>();

  protected Pool(int max) {
    this.max = max;
  }

  protected abstract T newObject();

  public T obtain() {
    return freeObjects.size > 0 ? freeObjects.pop() : newObject();
  }

  public void free(T object) {
    if (freeObjects.size < max) {
      freeObjects.add(object);
    }
  }
}
