package dev.lifeguard.agent.describe.file;

import dev.lifeguard.agent.describe.Role;
import dev.lifeguard.agent.describe.Trait;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The keys of the {@code pools} file, for both reading and writing it. */
final class Keys {
  static final int VERSION = 1;

  static final Map<String, Role> ROLES = new LinkedHashMap<>();
  static final Map<String, Trait> TRAITS = new LinkedHashMap<>();
  static final List<String> OF_A_POOL = new ArrayList<>(List.of("class"));

  static {
    ROLES.put("acquire", Role.ACQUIRE);
    ROLES.put("release", Role.RELEASE);
    ROLES.put("releaseEach", Role.RELEASE_EACH);
    ROLES.put("releaseAll", Role.RELEASE_ALL);
    ROLES.put("create", Role.CREATE);
    ROLES.put("clear", Role.CLEAR);
    ROLES.put("facade", Role.FACADE);
    TRAITS.put("threadSafe", Trait.THREAD_SAFE);
    TRAITS.put("perThread", Trait.PER_THREAD);
    TRAITS.put("ignoresRepeats", Trait.IGNORES_REPEATS);
    TRAITS.put("refusesMisuse", Trait.REFUSES_MISUSE);
    TRAITS.put("fixedSize", Trait.EXHAUSTIBLE);
    OF_A_POOL.addAll(ROLES.keySet());
    OF_A_POOL.addAll(List.of("idleWhen", "idle", "max", "type", "keyed", "countsOnly"));
    OF_A_POOL.addAll(TRAITS.keySet());
  }

  private Keys() {}
}
