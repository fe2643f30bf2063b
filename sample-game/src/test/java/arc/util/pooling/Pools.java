package arc.util.pooling;

import arc.func.Prov;
import java.util.HashMap;
import java.util.Map;

/** Stands in for Arc's synchronised facade, whose pools all have one anonymous class. */
public final class Pools {
  private static final Map<Class<?>, Pool<Object>> BY_TYPE = new HashMap<>();

  private Pools() {}

  public static synchronized <T> T obtain(Class<T> type, Prov<T> maker) {
    return type.cast(get(type, maker).obtain());
  }

  public static synchronized void free(Object object) {
    Pool<Object> pool = BY_TYPE.get(object.getClass());
    if (pool != null) {
      pool.free(object);
    }
  }

  private static Pool<Object> get(Class<?> type, Prov<?> maker) {
    if (!BY_TYPE.containsKey(type)) {
      BY_TYPE.put(
          type,
          new Pool<>(5_000) {
            @Override
            protected Object newObject() {
              return maker.get();
            }
          });
    }
    return BY_TYPE.get(type);
  }
}
