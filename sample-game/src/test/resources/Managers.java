import com.badlogic.gdx.math.Rectangle;
import com.badlogic.gdx.scenes.scene2d.Actor;
import com.badlogic.gdx.utils.PoolManager;
import com.badlogic.gdx.utils.Pools;

/** Needs libGDX 1.14, so it is compiled as it is launched and not with the other programs. */
public final class Managers {
  static final class Bullet {}

  public static void main(String[] args) {
    PoolManager pools = new PoolManager();
    pools.addPool(Bullet.class, Bullet::new);
    Bullet bullet = pools.obtain(Bullet.class); // @acquire
    pools.free(bullet); // @first
    pools.free(bullet); // @again

    Pools.free(Actor.POOLS.obtain(Rectangle.class)); // @global
  }
}
