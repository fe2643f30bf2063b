package dev.lifeguard.reports.output;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class TextPageTest {
  @Test
  void aNumberStaysOnTheLineOfItsUnit() {
    String filler = "x".repeat(95);
    TextPage page = new TextPage();

    page.paragraph("", filler + " 3.7 s. " + filler + " 4 sparks");

    assertThat(page.toString().lines()).containsExactly(filler, "3.7 s.", filler + " 4", "sparks");
  }
}
