package dev.lifeguard.reports.jmc.desktop;

import dev.lifeguard.agent.text.terminal.ControlCharacters;
import dev.lifeguard.reports.jmc.pages.Chart;
import dev.lifeguard.reports.jmc.pages.Chart.Colour;
import dev.lifeguard.reports.jmc.pages.Chart.Point;
import dev.lifeguard.reports.jmc.pages.Chart.Series;
import dev.lifeguard.reports.model.Formats;
import java.util.Arrays;
import java.util.List;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Color;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.graphics.Rectangle;
import org.eclipse.swt.widgets.Canvas;
import org.eclipse.swt.widgets.Composite;

/** Paints one chart once. Distances are in lines of text, so that they follow the font. */
final class ChartPainter {
  private static final int OPAQUE = 255;
  private static final int FAINT = 50;
  private static final long MILLIS_PER_MINUTE = 60_000;

  private final Chart chart;
  private final GC gc;
  private final Color textColour;
  private final int line;
  private final Rectangle plot;
  private final long valueStep;
  private final long top;

  private ChartPainter(Chart chart, GC gc, Canvas canvas) {
    this.chart = chart;
    this.gc = gc;
    textColour = canvas.getForeground();
    line = gc.getFontMetrics().getHeight();
    Rectangle area = canvas.getClientArea();
    plot = new Rectangle(5 * line, 2 * line, area.width - 7 * line, area.height - 7 * line / 2);
    valueStep = Chart.tickStep(chart.highest(), Math.max(2, plot.height / (2 * line)));
    top = ((chart.highest() - 1) / valueStep + 1) * valueStep;
  }

  static Canvas addTo(Composite parent, Chart chart) {
    Canvas canvas = new Canvas(parent, SWT.DOUBLE_BUFFERED);
    canvas.setBackground(parent.getDisplay().getSystemColor(SWT.COLOR_LIST_BACKGROUND));
    canvas.addListener(SWT.Paint, event -> new ChartPainter(chart, event.gc, canvas).paint());
    return canvas;
  }

  static Color colour(Colour colour) {
    return new Color(colour.rgb >> 16, (colour.rgb >> 8) & 0xff, colour.rgb & 0xff);
  }

  private void paint() {
    paintLegend();
    if (plot.width > 0 && plot.height > 0) {
      paintAxes();
      chart.series().forEach(this::paintSeries);
    }
  }

  private void paintLegend() {
    int y = line / 3;
    int x = text(ControlCharacters.escape(chart.title()), 0, y) + 2 * line;
    for (Series series : chart.series()) {
      gc.setBackground(colour(series.colour()));
      gc.fillRectangle(x, y + line / 4, line / 2, line / 2);
      x = text(series.name(), x + line * 3 / 4, y) + line;
    }
  }

  private void paintAxes() {
    for (long value = 0; value <= top; value += valueStep) {
      String label = value == 0 ? "0" : chart.format().apply(value);
      text(label, plot.x - gc.stringExtent(label).x - line / 3, y(value) - line / 2);
      gc.setAlpha(FAINT);
      gc.drawLine(plot.x, y(value), plot.x + plot.width, y(value));
      gc.setAlpha(OPAQUE);
    }
    int ticks = plot.width / (6 * line);
    long unit = chart.millis() > ticks * MILLIS_PER_MINUTE / 3 ? MILLIS_PER_MINUTE : 1;
    long step = Chart.tickStep(chart.millis() / unit, ticks) * unit;
    for (long millis = 0; millis <= chart.millis(); millis += step) {
      String label = millis == 0 ? "0" : Formats.duration(millis);
      text(label, x(millis) - gc.stringExtent(label).x / 2, y(0) + line / 4);
    }
  }

  private void paintSeries(Series series) {
    gc.setForeground(colour(series.colour()));
    gc.setBackground(colour(series.colour()));
    gc.setLineWidth(2);
    if (series.style() == Chart.Style.BARS) {
      for (Point point : series.points()) {
        int height = Math.max(3, y(0) - y(point.value()));
        gc.fillRectangle(x(point.millis()) - 1, y(0) - height, 3, height);
      }
    } else if (!series.points().isEmpty()) {
      int[] steps = steps(series.points());
      if (series.style() == Chart.Style.AREA) {
        int[] corners = {steps[steps.length - 2], y(0), steps[0], y(0)};
        int[] outline = Arrays.copyOf(steps, steps.length + corners.length);
        System.arraycopy(corners, 0, outline, steps.length, corners.length);
        gc.setAlpha(FAINT);
        gc.fillPolygon(outline);
        gc.setAlpha(OPAQUE);
      }
      gc.drawPolyline(steps);
    }
  }

  /** Coordinates in pairs. Each value holds until the next, and the last until the end. */
  private int[] steps(List<Point> points) {
    int[] steps = new int[4 * points.size()];
    for (int i = 0; i < points.size(); i++) {
      steps[4 * i] = x(points.get(i).millis());
      steps[4 * i + 1] = y(points.get(i).value());
      steps[4 * i + 2] = x(i + 1 < points.size() ? points.get(i + 1).millis() : chart.millis());
      steps[4 * i + 3] = steps[4 * i + 1];
    }
    return steps;
  }

  /** Returns where the text ends. */
  private int text(String text, int x, int y) {
    gc.setForeground(textColour);
    gc.drawString(text, x, y, true);
    return x + gc.stringExtent(text).x;
  }

  private int x(long millis) {
    double share = (double) millis / Math.max(1, chart.millis());
    return plot.x + (int) Math.round(plot.width * Math.max(0, Math.min(1, share)));
  }

  private int y(long value) {
    return plot.y + plot.height - (int) Math.round((double) plot.height * Math.max(0, value) / top);
  }
}
