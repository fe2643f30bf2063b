package dev.lifeguard.reports.model;

/**
 * What creating one of a pool's objects allocates.
 *
 * @param bytes with its arrays and other parts, and without the agent's fields; 0 if not measured
 * @param removable whether the JIT could remove the allocation of one that does not escape
 * @param holdsResource whether it holds something outside the heap, such as a connection
 * @param resizable whether it can gain storage later, which {@code bytes} may lack
 */
public record CreationCost(
    long bytes, boolean removable, boolean holdsResource, boolean resizable) {
  public static final CreationCost UNKNOWN = new CreationCost(0, false, false, false);

  public boolean measured() {
    return bytes > 0;
  }
}
