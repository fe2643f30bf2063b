package com.example.libraries;

import com.badlogic.gdx.graphics.g2d.GlyphLayout;
import com.badlogic.gdx.graphics.g2d.ParticleEffect;
import com.badlogic.gdx.graphics.g2d.ParticleEffectPool;
import com.badlogic.gdx.graphics.g2d.ParticleEffectPool.PooledEffect;
import com.badlogic.gdx.scenes.scene2d.Actor;
import com.badlogic.gdx.scenes.scene2d.Stage;
import com.badlogic.gdx.scenes.scene2d.actions.Actions;
import com.badlogic.gdx.scenes.scene2d.actions.ScaleToAction;
import com.badlogic.gdx.utils.Array;
import com.badlogic.gdx.utils.Pool;
import com.badlogic.gdx.utils.Pools;
import com.example.healthy.DroppedInterface;
import com.example.kit.Headless;
import com.example.kit.MakerPool;

/** Uses what every supported libGDX has, with four faults among much that is sound. */
public final class GdxTour {
  public static final class Capped {}

  public static final class Lost {}

  private GdxTour() {}

  public static void main(String[] args) {
    overflowAndClear();
    runActions();
    freeAFinishedAction();
    playEffects();
    leak();
    DroppedInterface.main(args);
  }

  private static void overflowAndClear() {
    Pool<Capped> pool = new MakerPool<>(Capped::new, 6);
    Array<Capped> held = new Array<>();
    for (int i = 0; i < 10; i++) {
      held.add(pool.obtain());
    }
    pool.free(held.pop());
    pool.freeAll(held);
    pool.clear();
    // In 1.10.0 a clear leaves half of the objects, which are then handed out as usual.
    System.out.println(pool.getFree());
    pool.free(pool.obtain());
  }

  private static void runActions() {
    Stage stage = Headless.stage();
    Actor actor = new Actor();
    stage.addActor(actor);
    for (int i = 0; i < 100; i++) {
      actor.addAction(Actions.sequence(Actions.moveBy(1, 1, 1), Actions.delay(1))); // @move
      stage.act(1);
      if (i % 2 == 0) {
        stage.act(1); // @finish
      } else {
        actor.clearActions(); // @cancel
      }
    }
  }

  private static void freeAFinishedAction() {
    Actor actor = new Actor();
    ScaleToAction action = Actions.scaleTo(2, 2); // @action-acquire
    Pool<ScaleToAction> pool = poolOf(action);
    actor.addAction(action);
    actor.act(1); // @action-first
    pool.free(action); // @action-again
  }

  @SuppressWarnings("unchecked") // An action gives its pool as a raw type.
  private static Pool<ScaleToAction> poolOf(ScaleToAction action) {
    return action.getPool();
  }

  private static void playEffects() {
    ParticleEffectPool pool = new ParticleEffectPool(new ParticleEffect(), 1, 10);
    for (int i = 0; i < 100; i++) {
      pool.obtain().free();
      pool.free(pool.obtain());
    }
    PooledEffect effect = pool.obtain(); // @effect-acquire
    effect.free(); // @effect-first
    pool.free(effect); // @effect-again
  }

  private static void leak() {
    for (int i = 0; i < 100; i++) {
      Pools.free(Pools.obtain(Lost.class));
      Pools.obtain(Lost.class); // @lost
      Pools.obtain(GlyphLayout.class); // @layout
    }
  }
}
