package arc.func;

/** Stands in for Arc's supplier. */
public interface Prov<T> {
  T get();
}
