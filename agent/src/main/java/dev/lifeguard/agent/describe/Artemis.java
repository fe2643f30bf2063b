package dev.lifeguard.agent.describe;

import static dev.lifeguard.agent.describe.Role.ACQUIRE;
import static dev.lifeguard.agent.describe.Role.FACADE;
import static dev.lifeguard.agent.describe.Role.RELEASE;

import java.util.List;

/** artemis-odb, which keeps one pool for each kind of {@code PooledComponent} in a world. */
final class Artemis {
  private static final String ODB = "com.artemis.";

  private Artemis() {}

  static Library library() {
    PoolDescription pool =
        PoolDescription.of(ODB + "ComponentPool")
            .with(ACQUIRE, "obtain")
            .with(RELEASE, "free")
            .idleField("cache")
            .pooling(ODB + "PooledComponent")
            .in(ODB + "BaseComponentMapper", FACADE, "create", "set", "remove")
            .in(ODB + "BaseComponentMapper", FACADE, "internalCreate", "internalRemove")
            .in(ODB + "ComponentMapper", FACADE, "createNew")
            .in(ODB + "ComponentRemover", FACADE, "mark", "unmark", "purge")
            .in(ODB + "DelayedComponentRemover", FACADE, "purgeWithPool")
            .in(ODB + "ComponentManager", FACADE, "create", "clean", "removeComponents")
            .in(ODB + "EntityEdit", FACADE, "create", "add", "remove")
            .in(ODB + "EntityTransmuter", FACADE, "transmute")
            .in(ODB + "EntityTransmuter$TransmuteOperation", FACADE, "perform")
            .in(ODB + "World", FACADE, "create", "createEntity", "process")
            .in(ODB + "SystemInvocationStrategy", FACADE, "process", "updateEntityStates")
            .in(ODB + "BatchChangeProcessor", FACADE, "update", "purgeComponents")
            .build();
    return new Library("artemis-odb", List.of(ODB), List.of(pool), List.of(), List.of());
  }
}
