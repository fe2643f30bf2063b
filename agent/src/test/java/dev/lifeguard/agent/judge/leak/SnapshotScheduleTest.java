package dev.lifeguard.agent.judge.leak;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class SnapshotScheduleTest {
  private static final int DRAWING = 1;
  private static final int WORKER = 2;

  private final SnapshotSchedule schedule = new SnapshotSchedule();

  @BeforeEach
  void endAFrame() {
    assertThat(schedule.isDueAtFrameEnd(DRAWING)).isFalse();
  }

  @Test
  void aThreadThatDrawsFramesWaitsForTheEndOfTheOneInWhichItAcquires() {
    schedule.request(false);

    assertThat(schedule.isDueAtFrameEnd(DRAWING)).isFalse();
    assertThat(schedule.isDueInAcquire(DRAWING)).isFalse();
    assertThat(schedule.isDueAtFrameEnd(DRAWING)).isTrue();
    assertThat(schedule.isDueInAcquire(DRAWING)).isFalse();
    assertThat(schedule.isDueAtFrameEnd(DRAWING)).isFalse();
  }

  @Test
  void anotherThreadTakesOneSnapshotForEachRequest() {
    assertThat(schedule.isDueInAcquire(WORKER)).isFalse();
    for (int request = 0; request < 2; request++) {
      schedule.request(false);

      assertThat(schedule.isDueInAcquire(WORKER)).isTrue();
      assertThat(schedule.isDueInAcquire(WORKER)).isFalse();
    }
  }

  @Test
  void anUrgentSnapshotIsTakenInTheAcquire() {
    schedule.request(true);

    assertThat(schedule.isDueInAcquire(DRAWING)).isTrue();
    assertThat(schedule.isDueAtFrameEnd(DRAWING)).isFalse();
  }

  @Test
  void aThreadThatHasStoppedDrawingNoLongerWaits() {
    schedule.request(false);
    assertThat(schedule.isDueInAcquire(DRAWING)).isFalse();

    for (int request = 0; request < 3; request++) {
      schedule.request(false);

      assertThat(schedule.isDueInAcquire(DRAWING)).isTrue();
    }
  }
}
