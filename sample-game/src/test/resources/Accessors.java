import com.badlogic.gdx.utils.Pools;

/** Compiled for Java 8, it reaches the private fields through methods that the compiler adds. */
public class Accessors {
  public static class Bullet {
    private long damage;
    private int speed;
  }

  public static void main(String[] args) {
    Bullet bullet = Pools.obtain(Bullet.class);
    bullet.damage = 4; // @write
    Pools.free(bullet);
    System.out.println(bullet.speed); // @idle
    System.out.println(Pools.obtain(Bullet.class).damage); // @read
  }
}
