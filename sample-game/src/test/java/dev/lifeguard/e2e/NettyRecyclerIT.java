package dev.lifeguard.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class NettyRecyclerIT {
  @Test
  void anUnguardedRecyclerTakesAnObjectTwiceAndThatIsOneFinding() {
    Path source = Build.TEST_RESOURCES.resolve("UnguardedRecycler.java");
    Run run = Game.ofSource(source).with("netty-common-4.2.21.Final").run().succeeded();

    assertThat(run.stdout()).isEqualTo("true\n");
    assertThat(run.stderr()).contains("holds it twice").doesNotContain("refuses a second");
    assertThat(run.report().onlyFault("double-release").otherAt())
        .isEqualTo(Line.marked(source, "second-owner"));
  }
}
