import com.badlogic.gdx.utils.Pool;
import java.util.ArrayList;
import java.util.List;

/** Has a leak, a growing list and a double release. BaselineIT edits this text. */
public class Harbour {
  static class Boat {}

  static class Crate {}

  static class Gull {}

  static final Pool<Boat> boats = pool(Boat::new);
  static final Pool<Crate> crates = pool(Crate::new);
  static final Pool<Gull> gulls = pool(Gull::new);
  static final List<Crate> stored = new ArrayList<>();

  static <T> Pool<T> pool(java.util.function.Supplier<T> maker) {
    return new Pool<>() {
      @Override
      protected T newObject() {
        return maker.get();
      }
    };
  }

  static void sail(int day) {
    // more calls
    Boat boat = boats.obtain();
    if (day % 100 != 0) {
      boats.free(boat);
    }
  }

  static void unload(int day) {
    Crate crate = crates.obtain();
    if (day % 10 == 0) {
      stored.add(crate);
    } else {
      crates.free(crate);
    }
  }

  static void scatter(List<Gull> young, List<Gull> old) {
    young.forEach(gulls::free);
    old.forEach(gulls::free);
  }

  public static void main(String[] args) throws InterruptedException {
    for (int day = 0; day < 20_000; day++) {
      sail(day);
      unload(day);
      if (day % 2_000 == 0) {
        System.gc();
        Thread.sleep(100);
      }
    }
    Gull gull = gulls.obtain();
    scatter(List.of(), List.of(gull, gull));
  }
}
