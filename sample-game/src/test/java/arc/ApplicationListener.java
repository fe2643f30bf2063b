package arc;

/** A stand-in, since Arc is not on Maven Central. Each backend calls this once for each frame. */
public interface ApplicationListener {
  default void update() {}
}
