package dev.lifeguard.agent.bench;

import com.badlogic.gdx.ApplicationAdapter;
import com.badlogic.gdx.math.Vector2;
import com.badlogic.gdx.scenes.scene2d.Actor;
import com.badlogic.gdx.scenes.scene2d.Group;
import com.badlogic.gdx.scenes.scene2d.actions.Actions;
import com.badlogic.gdx.utils.Array;
import com.badlogic.gdx.utils.Pool;
import com.badlogic.gdx.utils.Pools;
import java.util.Random;

/** A small libGDX game with no drawing: ships fly by pooled actions, and fire pooled shots. */
final class SceneProbe extends ApplicationAdapter {
  private static final int SHIPS = 100;
  private static final int SHOT_FRAMES = 50;

  private static final class Shot implements Pool.Poolable {
    final Vector2 position = new Vector2();
    final Vector2 velocity = new Vector2();
    int age;

    @Override
    public void reset() {
      age = 0;
    }
  }

  private final Random random = new Random(1);
  private final Group ships = new Group();
  private final Array<Shot> shots = new Array<>(false, 16);

  @Override
  public void create() {
    for (int i = 0; i < SHIPS; i++) {
      ships.addActor(new Actor());
    }
  }

  @Override
  public void render() {
    for (Actor ship : ships.getChildren()) {
      if (!ship.hasActions()) {
        float x = random.nextInt(800);
        ship.addAction(Actions.sequence(Actions.moveTo(x, x / 2, 0.5f), Actions.delay(x / 800)));
      }
    }
    ships.act(1 / 60f);
    Actor firing = ships.getChild(random.nextInt(SHIPS));
    Shot fired = Pools.obtain(Shot.class);
    fired.position.set(firing.getX(), firing.getY());
    fired.velocity.set(5, 0).rotateDeg(random.nextInt(360));
    shots.add(fired);
    for (int i = shots.size - 1; i >= 0; i--) {
      Shot shot = shots.get(i);
      shot.position.add(shot.velocity);
      if (++shot.age > SHOT_FRAMES || ships.hit(shot.position.x, shot.position.y, true) != null) {
        Pools.free(shots.removeIndex(i));
      }
    }
  }
}
