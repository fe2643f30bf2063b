package dev.lifeguard.agent.performance.frames;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.lifeguard.agent.performance.frames.LongFrames.Totals;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FrameTimingTest {
  private static final long MILLI = 1_000_000;
  private static final String GAME = "Game#render";

  private long now = 5 * MILLI;
  private long unreadPause;
  private long endedFrames;
  private long unreadOwnTime;
  private long ownCollections;
  private final FrameTimer timer =
      new FrameTimer(() -> now, this::takePause, this::takeOwnTime, () -> endedFrames++);
  private final LongFrames longFrames = new LongFrames(timer, frame -> ownCollections);

  @Test
  void eachLongFrameGetsItsCause() {
    steadyFrames(100);
    frame(14, 0, 82, 80); // a collection in the call
    frame(74, 60, 2, 0); // one between two calls
    frame(14, 0, 120, 3); // a save, during which a short collection happens to run
    frame(14, 0, 25, 23); // slow, but not long
    steadyFrames(1);
    ownCollections = 95 * MILLI;
    frame(14, 0, 92, 90);
    steadyFrames(0);
    ownCollections = 0;
    frameWithOwnWork(300, 0);
    steadyFrames(0);

    Totals totals = longFrames.totals();
    assertThat(totals.median()).isCloseTo(16 * MILLI, withinPercentage(1));
    assertThat(totals.medianCall()).isCloseTo(2 * MILLI, withinPercentage(1));
    assertThat(totals)
        .isEqualTo(new Totals(totals.median(), totals.medianCall(), 316 * MILLI, 2, 2, 1, 0));
    assertThat(endedFrames).isEqualTo(timer.count());
  }

  @Test
  void theAgentsWorkBetweenTwoCallsIsALongFrameAndNoWait() {
    steadyFrames(100);
    unreadOwnTime = 60 * MILLI;
    frame(74, 0, 2, 0);
    steadyFrames(0);

    assertThat(longFrames.totals())
        .returns(1L, Totals::fromLifeguard)
        .returns(0L, Totals::waits)
        .returns(76 * MILLI, Totals::longest);
  }

  @Test
  void theGamesCollectionDuringTheAgentsWorkIsStillTheGames() {
    steadyFrames(100);
    frameWithOwnWork(81, 80);
    steadyFrames(0);

    assertThat(longFrames.totals())
        .returns(1L, Totals::fromCollections)
        .returns(0L, Totals::fromLifeguard);
  }

  @Test
  void catchingUpAfterAHitchDoesNotMakeAGameUnpaced() {
    steadyFrames(100);
    for (int i = 0; i < 30; i++) {
      frame(0, 0, 1, 0);
    }
    assertThat(timer.isUnpaced()).isFalse();

    for (int i = 0; i < 100; i++) {
      frame(0, 0, i % 10 == 0 ? 40 : 1, 0);
    }
    assertThat(timer.isUnpaced()).isTrue();
  }

  @Test
  void aGameThatWaitsBetweenFramesDoesNotStutter() {
    frame(0, 0, 900, 0); // loading
    steadyFrames(50);
    frame(3000, 2, 2, 0);
    steadyFrames(50);

    assertThat(longFrames.totals())
        .returns(0L, totals -> totals.fromCollections() + totals.fromOther())
        .returns(1L, Totals::waits);
    assertThat(longFrames.totals().longest()).isLessThan(21 * MILLI);
  }

  @Test
  void framesAreJudgedByTheFinalMedian() {
    for (int i = 0; i < 20; i++) {
      frame(0, 0, 1, 0);
    }
    frame(0, 0, 16, 0);
    steadyFrames(0);
    assertThat(longFrames.totals().fromOther()).isEqualTo(1);

    steadyFrames(100);
    assertThat(longFrames.totals().fromOther()).isZero();
  }

  @Test
  void nestedCallsAndFurtherListenersAreOneFrame() {
    call("Splash#render");
    for (int i = 0; i < 10; i++) {
      timer.enter(GAME);
      call("Base#render");
      timer.exit();
      call("Music#update");
      call("Network#update");
    }

    // The first call of the game's method could still have been a second listener's.
    assertThat(timer.count()).isEqualTo(10);
    assertThat(timer.method()).isEqualTo(GAME);
  }

  @Test
  void threadsMayTakeTurnsButNotOverlap() throws Exception {
    timer.enter(GAME);
    callOnAnotherThread();
    timer.exit();
    callOnAnotherThread();
    timer.exit(); // of a call that began before the agent was attached

    assertThat(timer.count()).isEqualTo(2);
  }

  @ParameterizedTest
  @ValueSource(strings = {"a.Game#tick", "a.Game.tick", " a.Game::tick ", "a/Game#tick()"})
  void theOptionMayBeWrittenInSeveralWays(String option) {
    assertThat(FrameMethod.parse(option)).isEqualTo(new FrameMethod("a.Game", "tick", null));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"tick", "com.example.Game", "a.Game#", "#tick", "a.Game#<init>", "a.G#t."})
  void anOptionThatNamesNoMethodIsRefused(String option) {
    assertThat(FrameMethod.parse(option)).isNull();
  }

  private void callOnAnotherThread() throws InterruptedException {
    Thread other = new Thread(() -> call(GAME));
    other.start();
    other.join();
  }

  private void call(String method) {
    timer.enter(method);
    timer.exit();
  }

  private void steadyFrames(int count) {
    for (int i = 0; i < count; i++) {
      frame(14, 0, 2, 0);
    }
    longFrames.update(frame -> {});
  }

  private void frame(long gap, long gapPause, long call, long callPause) {
    now += gap * MILLI;
    unreadPause += gapPause * MILLI;
    timer.enter(GAME);
    now += call * MILLI;
    unreadPause += callPause * MILLI;
    timer.exit();
  }

  private void frameWithOwnWork(long work, long pauseInIt) {
    now += 14 * MILLI;
    timer.enter(GAME);
    now += (2 + work) * MILLI;
    unreadOwnTime += work * MILLI;
    unreadPause += pauseInIt * MILLI;
    timer.exit();
  }

  private long takeOwnTime() {
    long nanos = unreadOwnTime;
    unreadOwnTime = 0;
    return nanos;
  }

  private long takePause(long elapsed) {
    long pause = unreadPause;
    unreadPause = 0;
    return pause;
  }
}
