package dev.lifeguard.agent.weave;

import dev.lifeguard.agent.describe.Role;

/**
 * A described method that a real method, or a call, stands for.
 *
 * @param declarer the class that declares the described method
 * @param isAbstract whether it has no code there, so that its overrides do the work
 * @param certain false for a call through a supertype, which may reach something else
 */
record Match(Catalog.Method method, String declarer, boolean isAbstract, boolean certain) {
  Role role() {
    return method.operation.role();
  }

  Catalog.Known pool() {
    return method.pool;
  }
}
