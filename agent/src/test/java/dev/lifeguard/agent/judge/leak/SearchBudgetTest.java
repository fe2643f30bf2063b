package dev.lifeguard.agent.judge.leak;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SearchBudgetTest {
  private static final long MILLISECOND = 1_000_000;
  private static final long TEN_MINUTES = 600_000 * MILLISECOND;

  @ParameterizedTest
  @ValueSource(ints = {5, 150, 700})
  void searchesTakeUnderOnePercentOfTheTime(int millisEach) {
    SearchBudget budget = new SearchBudget(0);
    long spent = 0;
    for (long now = 0; now < TEN_MINUTES; now += 250 * MILLISECOND) {
      if (budget.allowsSearch(now)) {
        budget.charge(millisEach * MILLISECOND, Integer.MAX_VALUE);
        spent += millisEach * MILLISECOND;
      }
    }

    assertThat(spent).isBetween(TEN_MINUTES / 200, TEN_MINUTES / 100);
  }
}
