package dev.lifeguard.reports.performance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.InstanceOfAssertFactories.STRING;

import dev.lifeguard.reports.fixtures.TestEvent;
import dev.lifeguard.reports.model.Garbage;
import dev.lifeguard.reports.model.GcStats;
import dev.lifeguard.reports.model.Report;
import dev.lifeguard.reports.performance.GarbageRemedy.Action;
import dev.lifeguard.reports.reading.EventFields;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GarbageTest {
  private static final String LINE = "com.example.World#update:7";
  private static final String OTHER_LINE = "com.example.Hud#draw:9";

  @Test
  void loadingAndShutdownAreLeftOut() throws Exception {
    PlayedRun run =
        new PlayedRun("a")
            .seconds(2, 0, 900_000_000) // before the first frame
            .seconds(2, 60, 6_000) // a splash screen
            .seconds(1, 30, 500_000_000) // loading behind it
            .seconds(20, 60, 60_000)
            .seconds(1, 5, 70_000_000)
            .samples(4_100, 200, 2_000_000, "byte[]", "com.example.Assets#load:3")
            .samples(5_100, 1, 100_000_000, "com.example.Spark", OTHER_LINE)
            .samples(6_000, 100, 12_000, "com.example.Node", LINE);

    Garbage garbage = run.report().performance().garbage();

    assertThat(garbage.bytesPerFrame()).isEqualTo(1000);
    assertThat(garbage.bytesPerSecond()).isEqualTo(60_000);
    assertThat(garbage.sites())
        .extracting(site -> site.site().toString(), site -> site.share())
        .containsExactly(tuple("World.update(World.java:7)", 1.0));
  }

  @Test
  void burstsThatRecurArePlay() throws Exception {
    PlayedRun run = new PlayedRun("a");
    for (int i = 0; i < 6; i++) {
      run.seconds(1, 60, 240_000).seconds(3, 60, 0);
    }

    assertThat(run.seconds(1, 60, 0).report().performance().garbage().bytesPerFrame())
        .isEqualTo(1000);
  }

  @Test
  void anEarlyBurstThatComesAgainIsPlay() throws Exception {
    PlayedRun run = new PlayedRun("a");
    for (int i = 0; i < 3; i++) {
      run.seconds(19, 60, 600).seconds(1, 60, 1_188_600);
    }

    Garbage garbage = run.seconds(1, 60, 0).report().performance().garbage();

    assertThat(garbage.nanos()).isEqualTo(60_000_000_000L);
  }

  @Test
  void whatWasNeverSampledIsNotChargedToTheLinesThatWere() throws Exception {
    PlayedRun run = new PlayedRun("a").seconds(11, 60, 2000);
    for (int i = 0; i <= 100; i++) {
      run.samples(100L * i, 1, 100, "A", LINE);
    }

    Report report = run.report();

    assertThat(GarbageRemedy.of(report)).extracting(GarbageRemedy::percent).containsExactly("56%");
    assertThat(new PerformanceSummary(report).garbage())
        .contains("About 44% of it was never sampled");
  }

  @Test
  void theAgentsSamplesAreNotTheGames() throws Exception {
    PlayedRun run =
        new PlayedRun("a")
            .seconds(11, 60, 80_000)
            .samples(100, 61, 10_000, "com.example.Node", LINE)
            .samples(900, 20, 10_000, "byte[]", "java.lifeguard.ledger.Hooks#acquired:1", LINE)
            .samplesOn(20, "Lifeguard", 900, 50, 1_000_000, "long[]", "java.util.Arrays#copyOf:1");

    Garbage garbage = run.report().performance().garbage();

    assertThat(garbage.bytesPerSecond()).isEqualTo(80_000);
    assertThat(garbage.sites()).singleElement().returns(1.0, site -> site.share());
  }

  @Test
  void aThreadThatStartedInPlayKeepsItsFirstSample() throws Exception {
    PlayedRun run = new PlayedRun("a").seconds(200, 60, 1000);
    for (int thread = 100; thread < 140; thread++) {
      run.samplesOn(thread, "task", thread * 1000L, 1, 5000, "com.example.Node", LINE);
    }
    run.samples(150_000, 1, 999_000_000, "com.example.Spark", OTHER_LINE);

    assertThat(run.report().performance().garbage().sites())
        .extracting(site -> site.samples(), site -> site.share())
        .containsExactly(tuple(40L, 1.0));
  }

  @Test
  void whatTheThrottleSkippedIsSharedButALargeArrayKeepsItsWeight() throws Exception {
    PlayedRun run = new PlayedRun("a").seconds(41, 60, 1000).samples(1, 1, 1, "A", LINE);
    for (int second = 0; second < 40; second++) {
      run.samples(1000L * second + 10, 29, 10, "com.example.Node", LINE)
          .samples(1000L * second + 200, 1, 2710, "com.example.Spark", OTHER_LINE)
          .samples(1000L * second + 210, 1, 1000, "int[]", "com.example.Map#copy:2");
    }

    assertThat(GarbageRemedy.of(run.report()))
        .extracting(GarbageRemedy::what, GarbageRemedy::percent)
        .startsWith(tuple("Node", "72%"), tuple("int[]", "25%"));
  }

  @Test
  void oneHeavySampleDoesNotPutALineFirst() throws Exception {
    PlayedRun run = new PlayedRun("a").seconds(9, 60, 1000).samples(1, 61, 100, "int[]", LINE);
    run.samples(2000, 20, 100, "int[]", OTHER_LINE).samples(3000, 1, 12_000, "int[]", OTHER_LINE);

    assertThat(GarbageRemedy.of(run.report()))
        .extracting(remedy -> remedy.line().site().line(), GarbageRemedy::percent)
        .containsExactly(tuple(7, "30%"), tuple(9, "11%"));
  }

  @Test
  void withPoolsTheTimeBeforeJfrStartedIsLeftOut() throws Exception {
    PlayedRun run = new PlayedRun("a").seconds(1, 60, 900_000).seconds(1, 60, 0);

    assertThat(run.add(TestEvent.pool()).report().performance().garbage()).isNull();
    assertThat(new PerformanceSummary(run.seconds(1, 60, 0).report()).garbage())
        .startsWith("0 B a frame");
  }

  @Test
  void aVeryLongRunKeepsItsShares() throws Exception {
    PlayedRun run = new PlayedRun("a").seconds(1000, 60, 1000);
    run.samples(0, 1, 999_000_000, "A", OTHER_LINE).samples(10, 150_000, 10, "B", LINE);
    run.samples(200_000, 50_000, 10, "A", OTHER_LINE);

    assertThat(GarbageRemedy.of(run.report()))
        .extracting(GarbageRemedy::percent)
        .containsExactly("75%", "25%");
  }

  @Test
  void tooFewSamplesRankNothing() throws Exception {
    Report report =
        new PlayedRun("a").seconds(9, 60, 6000).samples(900, 13, 400, "int[]", LINE).report();

    assertThat(report.performance().garbage().sites()).isEmpty();
    assertThat(new PerformanceSummary(report).garbage())
        .startsWith("100 B a frame")
        .contains("Too few allocation samples (12)");
  }

  @Test
  void aGameWithHardlyAnyGarbageIsNotToldToSampleMore() throws Exception {
    assertThat(new PerformanceSummary(new PlayedRun("a").seconds(9, 60, 600).report()).garbage())
        .contains("too little to matter")
        .doesNotContain("TLAB");
  }

  @ParameterizedTest
  @CsvSource({"5, 'longest pause at least 7.0 ms'", "30, 'longest pause 30.0 ms'"})
  void pausesBeforeJfrStartedAreKnownOnlyByTheirSum(int laterPause, String expected)
      throws Exception {
    PlayedRun run = new PlayedRun("a");
    run.add(
        TestEvent.of(EventFields.INTERVAL)
            .with("collections", 3)
            .with("pauseTime", 21)
            .with("longestPause", 7));
    run.add(TestEvent.pause(laterPause).with("longestPause", laterPause).after(500))
        .seconds(1, 0, 0);

    assertThat(new PerformanceSummary(run.report()).collections()).contains(expected);
  }

  @ParameterizedTest
  @CsvSource({"16, 40, 'pauses of up to 40.0 ms.'", "0, 9, ''"})
  void theStutterIsThatOfALongFrameWhichAPlayerCouldSee(int median, int pause, String ending)
      throws Exception {
    PlayedRun run = new PlayedRun("a");
    run.add(TestEvent.pause(300).with("longestPause", 300))
        .add(
            TestEvent.of(EventFields.FRAME_STATISTICS)
                .with("frames", 100)
                .with("median", median)
                .with("longFrames", 1)
                .with("longFromCollections", 1))
        .add(
            TestEvent.of(EventFields.LONG_FRAME)
                .with("frameTime", median + pause)
                .with("pause", pause)
                .with("cause", "collection"))
        .seconds(3, 0, 0);

    assertThat(new PerformanceSummary(run.report()).stutter().replaceFirst(".*with ", ""))
        .isEqualTo(ending);
  }

  @Test
  void aLineIsNamedAfterTheCallThatAllocatesMost() throws Exception {
    PlayedRun run = new PlayedRun("a").seconds(9, 60, 600);
    run.samples(2000, 3, 1, "byte[]", "org.json.Tokener#open:1", LINE)
        .samples(3000, 50, 1, "byte[]", "org.json.Tokener#next:1", LINE);

    assertThat(GarbageRemedy.of(run.report()))
        .singleElement()
        .returns("byte[], from Tokener.next", GarbageRemedy::what);
  }

  @ParameterizedTest
  @CsvSource({
    "java.util.ArrayList$Itr, 'Loop by index, in place of'",
    "java.util.HashMap$KeyIterator, This collection has no index",
    "java.util.LinkedList$ListItr, This collection has no index",
    "java.util.ArrayDeque$DeqIterator, This collection has no index"
  })
  void onlyAListThatIsBackedByAnArrayCanBeReadByIndex(String iterator, String start)
      throws Exception {
    PlayedRun run = new PlayedRun("a").seconds(9, 60, 600).steadySamples(iterator, LINE);

    assertThat(GarbageRemedy.of(run.report()).get(0).text()).startsWith(start);
  }

  @ParameterizedTest
  @CsvSource({"3, KEEP_RESULT", "900, POOL"})
  void whatOwnsADisposableAndIsRarelyCreatedIsKeptAndNotPooled(int created, Action action)
      throws Exception {
    PlayedRun run = new PlayedRun("a").seconds(60, 60, 600);
    run.add(TestEvent.pool().with("type", "gdx.SpriteBatch").with("resource", true))
        .add(TestEvent.siteStatistics(1, 5, created).site("site", "Level", "<init>", 5));

    assertThat(GarbageRemedy.of(run.steadySamples("com.example.Level", LINE).report()))
        .singleElement()
        .returns(action, GarbageRemedy::action);
  }

  @Test
  void sharesFromFewSamplesComeWithTheirMargin() throws Exception {
    PlayedRun few = new PlayedRun("a").seconds(11, 60, 1000).samples(100, 37, 1, "A", LINE);
    PlayedRun many = new PlayedRun("b").seconds(11, 60, 1000).samples(100, 401, 1, "A", LINE);

    assertThat(new PerformanceSummary(few.report()).garbage())
        .endsWith("36 samples, and may be off by 17 percentage points.");
    assertThat(new PerformanceSummary(many.report()).garbage()).endsWith("of play.");
  }

  @Test
  void mergedRunsWeighAsMuchAsTheirGarbage() throws Exception {
    PlayedRun light = new PlayedRun("a").seconds(11, 60, 60_000).steadySamples("A", LINE);
    PlayedRun heavy = new PlayedRun("b").seconds(11, 60, 180_000).steadySamples("B", OTHER_LINE);
    light.steadySamples("A", LINE).steadySamples("A", LINE);
    List<TestEvent> old = List.of(TestEvent.run("c"), TestEvent.pause(5).with("longestPause", 5));

    Report report = TestEvent.report(List.of(light.events(), heavy.events(), old));

    assertThat(report.performance().frames().count()).isEqualTo(1320);
    assertThat(report.performance().gc().count()).isEqualTo(1);
    assertThat(GarbageRemedy.of(report))
        .extracting(GarbageRemedy::what, GarbageRemedy::percent, GarbageRemedy::amount)
        .containsExactly(tuple("B", "75%", "1.5 kB a frame"), tuple("A", "25%", "500 B a frame"));
  }

  @Test
  void theAgentsOwnCollectionIsKeptApart() throws Exception {
    Report report =
        new PlayedRun("a")
            .seconds(5, 60, 0)
            .add(TestEvent.pause(4).with("longestPause", 4).after(1000))
            .add(TestEvent.pause(90).with("longestPause", 90).after(2001))
            .add(
                TestEvent.of(EventFields.OWN_COLLECTION)
                    .with("startedAgo", 200)
                    .with("endedAgo", 108)
                    .after(2200))
            .add(TestEvent.pause(3).with("longestPause", 3).after(2150))
            .report();

    assertThat(report.performance().gc())
        .isEqualTo(new GcStats(2, 4_000_000, 4_000_000, 7_000_000, 0, 0, 0));
    assertThat(report.performance().timeline().ownPauses()).hasSize(1);
  }

  @ParameterizedTest
  @CsvSource({"17.0.9, 12, 107", "25, 10, 100"})
  void remarkAndCleanupAreAddedIfTheCountersLackThem(String java, long count, long millis)
      throws Exception {
    Report report =
        TestEvent.report(
            TestEvent.run("a").with("javaVersion", java).after(9000),
            TestEvent.of(EventFields.INTERVAL).with("collections", 10).with("pauseTime", 100),
            TestEvent.pause(7).with("longestPause", 5).with("name", "G1Old").after(1000));

    assertThat(report.performance().gc())
        .returns(count, GcStats::count)
        .returns(millis * 1_000_000, GcStats::total);
  }

  @Test
  void aConcurrentCycleWithoutAPauseIsNoPause() throws Exception {
    Report report = TestEvent.report(TestEvent.run("a"), TestEvent.pause(0).with("name", "G1Old"));

    assertThat(report.performance().gc().count()).isZero();
  }

  @Test
  void inlinedKotlinCodeGetsTheLineThatCalledIt() throws Exception {
    TestEvent file =
        TestEvent.of(EventFields.SOURCE_FILE)
            .with("className", "com.example.World")
            .with("file", "Game.kt")
            .with("inlinedLines", "200-201=3,210-215=31");
    PlayedRun run = new PlayedRun("a").seconds(9, 60, 600).add(file);
    run.samples(9, 50, 1, "int[]", "com.example.World#update:215");

    assertThat(run.report().performance().garbage().sites().get(0).site())
        .hasToString("World.update(Game.kt:31)");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          POOL            | Node    | com.example.Node |
          POOL            | TileMap | com.example.TileMap |
          POOL            | Node    | long[] | com.example.Node#<init>:3
          POOL            | Vector2 | gdx.math.Vector2 | gdx.math.Vector2#cpy:1
          POOL            | Rectangle | java.awt.Rectangle |
          POOL            | Vec, from Vec.copy | com.example.Vec | com.example.Vec#copy:-1 com.example.Vec#copy$default:-1
          PREWARM_POOL    | Bullet  | com.example.Bullet | dev.lifeguard.pool.SimplePool#create:1 dev.lifeguard.pool.SimplePool#acquire:1
          KEEP_RESULT     | BasicStroke | java.awt.BasicStroke |
          USE_POOL        | Bullet  | com.example.Bullet |
          KEEP_BUILDER    | String  | byte[] | java.util.Formatter#parse:1 java.lang.String#format:1
          KEEP_BUILDER    | String  | byte[] | java.lang.StringConcatHelper#newArray:1 java.lang.invoke.Invokers#link:0
          KEEP_BUILDER    | String  | byte[] | java.lang.Integer#toString:1
          KEEP_BUILDER    | StringBuilder | java.lang.StringBuilder |
          USE_PRIMITIVES  | Integer | java.lang.Integer | java.lang.Integer#valueOf:1
          LOOP_BY_INDEX   | ArrayList.Itr | java.util.ArrayList$Itr | java.util.ArrayList#iterator:1
          LOOP_BY_INDEX   | Sink    | java.util.stream.Sink | java.util.stream.Pipeline#collect:1
          FIX_POOL        | Effect  | float[] | gdx.Emitter#<init>:1 gdx.Effect#<init>:1 gdx.Pool#obtain:1
          FIX_POOL        | Body    | float[] | box2d.Body#<init>:1 gdx.Pool#obtain:1 box2d.World#createBody:1
          USE_POOL        | ParticleEmitter.Particle | float[] | gdx.Sprite#<init>:1 com.badlogic.gdx.graphics.g2d.ParticleEmitter$Particle#<init>:1 gdx.ParticleEffect#update:1
          KEEP_BUFFER     | float[] | float[] |
          KEEP_COLLECTION | Object[] | java.lang.Object[] | java.util.ArrayList#grow:1 java.util.ArrayList#add:1
          KEEP_COLLECTION | Array   | java.lang.Object[] | gdx.utils.Array#<init>:1
          KEEP_LAMBDA     | a lambda | com.example.World$$Lambda$7+0x8.1 | com.example.World$$Lambda$7#get:0
          AVOID_EXCEPTION | IndexOutOfBoundsException | long[] | java.lang.Throwable#fillInStackTrace:0 java.lang.Exception#<init>:1 java.lang.IndexOutOfBoundsException#<init>:1 java.util.ArrayList#remove:1
          AVOID_EXCEPTION | IndexOutOfBoundsException | byte[] | java.lang.String#format:1 jdk.internal.util.Preconditions#outOfBounds:1 java.util.ArrayList#get:1
          AVOID_EXCEPTION | MissException | com.example.MissException |
          KEEP_RESULT     | Side[]  | com.example.Side[] | java.lang.Object#clone:0 com.example.Side#values:3
          KEEP_RESULT     | Matcher | int[] | java.util.regex.Matcher#<init>:1 java.lang.String#replaceAll:1
          KEEP_RESULT     | BigDecimal | java.math.BigDecimal |
          KEEP_RESULT     | char[]  | char[] | gdx.Font#draw:1
          """)
  void eachKindOfGarbageHasItsRemedy(Action action, String what, String type, String inside)
      throws Exception {
    String[] stack = (inside == null ? LINE : inside + " " + LINE).split(" ", -1);
    PlayedRun run = new PlayedRun("a").seconds(9, 60, 600).add(TestEvent.pool());

    GarbageRemedy remedy = GarbageRemedy.of(run.steadySamples(type, stack).report()).get(0);

    assertThat(remedy.action()).isEqualTo(action);
    assertThat(remedy.what()).startsWith(what);
    assertThat(remedy.line().site()).hasToString("World.update(World.java:7)");
    assertThat(remedy.text().matches("(?i).*\\bpool\\b.*"))
        .isEqualTo(action.name().endsWith("POOL"));
  }

  @ParameterizedTest
  @CsvSource({
    "USE_POOL, com.badlogic.ashley.core.Entity, com.badlogic.ashley.core.PooledEngine$PooledEntity",
    "USE_POOL, com.badlogic.gdx.g2d.ParticleEffect, com.badlogic.gdx.g2d.ParticleEffectPool$PooledEffect",
    "POOL, com.example.Entity, com.badlogic.ashley.core.PooledEngine$PooledEntity"
  })
  void aLibrarysPooledSubclassStandsInForItsSuperclass(Action action, String made, String pooled)
      throws Exception {
    PlayedRun run =
        new PlayedRun("a").seconds(9, 60, 600).add(TestEvent.pool().with("type", pooled));

    assertThat(GarbageRemedy.of(run.steadySamples(made, LINE).report()))
        .singleElement()
        .returns(action, GarbageRemedy::action);
  }

  @ParameterizedTest
  @CsvSource({"64, 1, false, false", "11000, 1, true, false", "11000, 6, true, true"})
  void anExistingPoolThatHardlyReusesMustBeFixedToo(
      int created, int instances, boolean needsFix, boolean madeAnew) throws Exception {
    PlayedRun run = new PlayedRun("a").seconds(9, 60, 600);
    run.add(TestEvent.pool().with("created", created).with("instances", instances));

    GarbageRemedy remedy =
        GarbageRemedy.of(run.steadySamples("com.example.Bullet", LINE).report()).get(0);

    assertThat(remedy.action()).isEqualTo(Action.USE_POOL);
    assertThat(remedy.text().contains("Keep one pool for the whole game")).isEqualTo(needsFix);
    assertThat(remedy.text().contains("The game made several such pools")).isEqualTo(madeAnew);
  }

  @Test
  void aWatchedDisposableIsNoPoolThatAlreadyExists() throws Exception {
    String atlas = "com.badlogic.gdx.graphics.g2d.TextureAtlas";
    PlayedRun run = new PlayedRun("a").seconds(9, 60, 600);
    run.add(TestEvent.pool().with("type", atlas).with("resource", true));

    assertThat(GarbageRemedy.of(run.steadySamples(atlas, LINE).report()))
        .singleElement()
        .extracting(GarbageRemedy::text, STRING)
        .startsWith("Create this TextureAtlas once and keep it");
  }

  @ParameterizedTest
  @CsvSource({
    "9000, 200, -1, false, FIX_POOL, keeps creating these",
    "272, 176, -1, false, FIX_POOL, keeps creating these",
    "200, 200, -1, true, FIX_POOL, keeps creating these",
    "200, 200, -1, false, PREWARM_POOL, 'before play, prewarm it with 200 objects'",
    "210, 200, 160, false, PREWARM_POOL, 'raise its cap, and prewarm it with 200 objects'",
    "90, 90, -1, false, PREWARM_POOL, prewarm it with 90 objects"
  })
  void aPoolThatCreatesTheObjectsIsFixedUnlessItIsOnlyFilling(
      int created, int peak, int max, boolean leaks, Action action, String advice)
      throws Exception {
    PlayedRun run = new PlayedRun("a").seconds(9, 60, 600);
    run.add(TestEvent.pool().with("created", created).with("peakInUse", peak).with("max", max));
    if (leaks) {
      run.add(TestEvent.finding("leak", "error"));
    }
    String[] stack = {
      "com.example.World$1#newObject:31", "com.badlogic.gdx.utils.Pool#obtain:5", LINE
    };

    GarbageRemedy remedy =
        GarbageRemedy.of(run.steadySamples("com.example.Bullet", stack).report()).get(0);

    assertThat(remedy.action()).isEqualTo(action);
    assertThat(remedy.text()).contains(advice);
  }

  @Test
  void poolsThatReplaceOneAnotherAreNotPrewarmedWithTheSumOfTheirPeaks() throws Exception {
    PlayedRun run = new PlayedRun("a").seconds(9, 60, 600);
    run.add(
        TestEvent.pool()
            .with("instances", 30)
            .with("created", 4200)
            .with("peakInUse", 4200)
            .with("recentPeakInUse", 140));
    String[] stack = {
      "com.example.World$1#newObject:31", "com.badlogic.gdx.utils.Pool#obtain:5", LINE
    };

    assertThat(GarbageRemedy.of(run.steadySamples("com.example.Bullet", stack).report()))
        .singleElement()
        .extracting(GarbageRemedy::text, STRING)
        .contains("keep one for the whole game", "prewarm it with 140 objects");
  }

  @ParameterizedTest
  @CsvSource({
    "20, 0, 20, true", // a level that loads
    "20, 80, 20, true",
    "20, 200, 20, false",
    "2, 9000, 20, false", // two bursts
    "3, 0, 20, true",
    "3, 0, 9, false" // by chance, three samples of a steady line can lie so close
  })
  void aLineThatIsSampledAtOneMomentHasNoRate(int samples, int gap, int seconds, boolean oneOff)
      throws Exception {
    PlayedRun run = new PlayedRun("a").seconds(seconds, 60, 6000).steadySamples("A", OTHER_LINE);
    for (int i = 0; i < samples; i++) {
      run.samples(3000 + (long) gap * i, samples == 2 ? 10 : 1, 600, "com.example.Level", LINE);
    }

    List<GarbageRemedy> remedies = GarbageRemedy.of(run.report());

    assertThat(remedies).extracting(each -> each.line().oneOff()).containsExactly(false, oneOff);
    assertThat(remedies.get(1).amount()).endsWith(oneOff ? "B in all" : "B a frame");
    assertThat(remedies.get(1).text())
        .startsWith(oneOff ? "This line was sampled at one moment only" : "Pool Level");
  }

  @Test
  void aLineThatRecursInAnyRunIsNoOneOff() throws Exception {
    PlayedRun once = new PlayedRun("a").seconds(20, 60, 600).samples(3000, 50, 1, "A", LINE);
    PlayedRun again = new PlayedRun("b").seconds(20, 60, 600).samples(9000, 50, 1, "A", LINE);
    PlayedRun steady = new PlayedRun("c").seconds(20, 60, 600).steadySamples("A", LINE);

    assertThat(GarbageRemedy.of(TestEvent.report(List.of(once.events(), again.events()))))
        .singleElement()
        .returns(true, remedy -> remedy.line().oneOff());
    assertThat(GarbageRemedy.of(TestEvent.report(List.of(steady.events(), once.events()))))
        .singleElement()
        .returns(false, remedy -> remedy.line().oneOff());
  }

  @ParameterizedTest
  @CsvSource({
    "0, java.util.zip.Inflater#inflate:1 java.lang.ClassLoader#loadClass:1",
    "0, java.lang.ClassLoader#loadClass:1 gdx.ReflectionPool#newObject:1",
    "0, com.example.Table#fill:4 com.example.Table#<clinit>:2",
    "0, java.lang.String#concat:1 java.lang.invoke.MethodHandleNatives#linkCallSite:1",
    "1, java.lang.ClassLoader#loadClass:1 java.lang.Class#forName:1"
  })
  void loadingAClassIsNoLinesGarbageUnlessTheLineAsksByName(int lines, String inside)
      throws Exception {
    PlayedRun run = new PlayedRun("a").seconds(9, 60, 600);
    run.steadySamples("byte[]", (inside + " " + LINE).split(" ", -1));

    assertThat(GarbageRemedy.of(run.report())).hasSize(lines);
  }
}
