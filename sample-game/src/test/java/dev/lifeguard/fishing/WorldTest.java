package dev.lifeguard.fishing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lifeguard.pool.Distributor;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class WorldTest {
  private static final int HOUR = 60 * 60 * World.FRAMES_PER_SECOND;

  @Test
  void anHourKeeps80To114FishAndASteadyNumberOfObjects() {
    World world = play(Fault.NONE, true, 0);
    int fewest = Integer.MAX_VALUE;
    int most = 0;
    int mostObjects = 0;

    while (world.frame() < HOUR) {
      world.step();
      fewest = Math.min(fewest, world.sea.fish.size());
      most = Math.max(most, world.sea.fish.size());
      int objects = 0;
      for (World.NamedPool pool : world.pools) {
        objects += pool.figures().inUse() + pool.figures().idle();
      }
      mostObjects = Math.max(mostObjects, objects);
    }

    assertThat(List.of(fewest, most)).allSatisfy(fish -> assertThat(fish).isBetween(80, 114));
    assertThat(mostObjects).isLessThan(350);
    assertThat(world.sea.pool.distributor().inUse()).isEqualTo(world.sea.fish.size());
    assertThat(lostBullets(world)).isZero();
    assertThat(lostParticles(world)).isZero();
    assertThat(world.errors()).isZero();
  }

  @Test
  void theFirstVisitorIsSweptBeforeItsNextSeason() {
    Distributor<Species, Fish> fish = play(Fault.NONE, true, 30_000).sea.pool.distributor();
    Distributor<Species, Fish> later = play(Fault.NONE, true, 53_000).sea.pool.distributor();

    assertThat(fish.idle(Species.PUFFER)).isPositive();
    assertThat(later.idle(Species.PUFFER)).isZero();
  }

  @Test
  void theTargetIsLostWhenItsFishIsReleasedAndStaysLostWhenThatIsReused() {
    World world = play(Fault.NONE, true, 0);
    Fish fish = world.sea.fish.get(0);
    Bullet bullet = new Bullet(Bullet.Side.PLAYER, Fault.NONE);
    world.target.hit(fish, bullet);
    world.target.hit(fish, bullet);
    assertThat(world.target.fish()).isSameAs(fish);

    world.sea.land(fish);
    assertThat(world.sea.pool.acquire(fish.type(), new Launch())).isSameAs(fish);
    assertThat(world.target.fish()).isNull();

    world.target.hit(fish, bullet);
    assertThat(world.target.pool.inUse()).isOne();
  }

  @Test
  void withoutPoolingTheGameIsTheSameAndNoPoolIsUsed() {
    World pooled = play(Fault.NONE, true, 5000);
    World unpooled = play(Fault.NONE, false, 5000);

    assertThat(unpooled.summary().get(0)).isEqualTo(pooled.summary().get(0));
    assertThat(unpooled.pools).allSatisfy(pool -> assertThat(pool.figures().created()).isZero());
    assertThat(pooled.bullets.pool.distributor().created()).isLessThan(40);
  }

  @ParameterizedTest
  @EnumSource(names = {"LEAK", "DOUBLE_RELEASE", "WRONG_POOL", "UNDERSIZED"})
  void aFaultStrikesEarlyAndKeepsStriking(Fault fault) {
    long early = damage(fault, play(fault, true, 300));

    assertThat(early).isPositive();
    assertThat(damage(fault, play(fault, true, 3000))).isGreaterThan(3 * early);
    assertThat(damage(fault, play(Fault.NONE, true, 3000))).isZero();
  }

  @ParameterizedTest
  @EnumSource(names = {"DOUBLE_RELEASE", "WRONG_POOL"})
  void refusedReleasesLeaveALongGameAsItWouldHaveBeen(Fault fault) {
    World faulty = play(fault, true, 30_000);

    assertThat(faulty.score()).isEqualTo(play(Fault.NONE, true, 30_000).score());
    assertThat(lostBullets(faulty)).isZero();
  }

  @Test
  void aStaleChargeSpreadsToMostBullets() {
    assertThat(play(Fault.STALE_STATE, true, 3000).score())
        .isGreaterThan(play(Fault.NONE, true, 3000).score() * 3 / 2);
  }

  @Test
  void aCatchThatIsReadAfterItsReleasePaysNothing() {
    assertThat(play(Fault.USE_AFTER_RELEASE, true, 300).score()).isZero();
    assertThat(play(Fault.NONE, true, 300).score()).isPositive();
  }

  @Test
  void theFaultyNetPoolHandsOutANetTwice() {
    NetPool pool = new NetPool(8, Fault.DOUBLE_ACQUIRE);
    pool.giveBack(pool.take());

    assertThat(pool.take()).isSameAs(pool.take());
  }

  @Test
  void theOversizedPoolOutlastsTheSweeps() {
    World world = play(Fault.OVERSIZED, true, 45_000);

    assertThat(world.bullets.pool.distributor().idle()).isGreaterThan(3900);
  }

  @Test
  void thePlayersCannonFiresAtThePointerOnlyWhenClicked() {
    World world = play(Fault.NONE, true, 0);
    Cannon cannon = world.player;
    cannon.control(cannon.x + 300, Cannon.Y - 400, false);
    world.step();
    assertThat(world.bullets.flying).isEmpty();

    cannon.control(cannon.x + 300, Cannon.Y - 400, true);
    cannon.control(cannon.x + 300, Cannon.Y - 400, false);
    world.step();

    assertThat(world.bullets.flying)
        .singleElement()
        .extracting(bullet -> bullet.vx, bullet -> bullet.vy)
        .containsExactly(0.6 * Bullet.SPEED, -0.8 * Bullet.SPEED);
  }

  private static long damage(Fault fault, World world) {
    return switch (fault) {
      case LEAK -> lostBullets(world);
      case WRONG_POOL -> lostParticles(world);
      case UNDERSIZED -> world.particles.rewards.distributor().destroyed();
      default -> world.errors();
    };
  }

  private static int lostBullets(World world) {
    return world.bullets.pool.distributor().inUse() - world.bullets.flying.size();
  }

  private static int lostParticles(World world) {
    Particles particles = world.particles;
    return particles.bubbles.distributor().inUse()
        + particles.rewards.distributor().inUse()
        - particles.shown.size();
  }

  private static World play(Fault fault, boolean pooling, int frames) {
    Options options = new Options(false, true, frames, 1, fault, pooling, false);
    World world = new World(options, new PrintStream(OutputStream.nullOutputStream()));
    while (world.frame() < frames) {
      world.step();
    }
    return world;
  }
}
