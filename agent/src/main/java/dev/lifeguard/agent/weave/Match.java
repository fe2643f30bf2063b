package dev.lifeguard.agent.weave;

import dev.lifeguard.agent.catalog.PoolCatalog;
import dev.lifeguard.agent.describe.Role;

/**
 * A described method that a real method, or a call, stands for.
 *
 * @param declarer the class that declares the described method
 * @param isAbstract whether it has no code there, so that its overrides do the work
 * @param certain false for a call through a supertype, which may reach something else
 */
public record Match(
    PoolCatalog.RegisteredMethod method, String declarer, boolean isAbstract, boolean certain) {
  public Role role() {
    return method.operation.role();
  }

  /** Whether it creates or disposes a disposable. */
  boolean isOfDisposable() {
    return role() == Role.CONSTRUCT || role() == Role.DISPOSE;
  }

  public PoolCatalog.RegisteredPool pool() {
    return method.pool;
  }
}
