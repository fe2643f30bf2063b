package dev.lifeguard.fishing;

import dev.lifeguard.pool.Distributor;
import java.awt.Color;
import java.awt.Font;
import java.awt.Graphics2D;
import java.util.Locale;

/** The score and the pools' figures. */
final class Hud {
  private static final Color PANEL = new Color(4, 22, 46, 175);
  private static final Color DIM = new Color(0x9fd4ea);
  private static final Font LARGE = new Font(Font.SANS_SERIF, Font.BOLD, 30);
  private static final Font SMALL = new Font(Font.SANS_SERIF, Font.PLAIN, 13);
  private static final int MARGIN = 14;
  private static final int PADDING = 14;
  private static final int ROW = 19;
  private static final int COLUMN = 76;
  private static final int TABLE_WIDTH = 6 * COLUMN + PADDING;
  private static final int TABLE_LEFT = World.WIDTH - MARGIN - TABLE_WIDTH;

  private Hud() {}

  static void paint(Graphics2D g, World world) {
    g.setColor(PANEL);
    g.fillRoundRect(MARGIN, MARGIN, 270, 76, 16, 16);
    g.fillRoundRect(TABLE_LEFT, MARGIN, TABLE_WIDTH, (world.pools.size() + 2) * ROW, 16, 16);

    g.setFont(LARGE);
    g.setColor(Scene.GOLD);
    g.drawString(number(world.score()), MARGIN + PADDING, MARGIN + 38);
    g.setFont(SMALL);
    g.setColor(DIM);
    g.drawString("Aim with the mouse, click to shoot", MARGIN + PADDING, MARGIN + 62);

    int y = MARGIN + ROW + 4;
    paintRow(g, y, "pool", "in use", "peak", "idle", "created", "destroyed");
    g.setColor(Color.WHITE);
    for (World.NamedPool pool : world.pools) {
      Distributor<?, ?> figures = pool.figures();
      y += ROW;
      paintRow(
          g,
          y,
          pool.name(),
          number(figures.inUse()),
          number(figures.peak()),
          number(figures.idle()),
          number(figures.created()),
          number(figures.destroyed()));
    }
  }

  private static void paintRow(Graphics2D g, int y, String name, String... cells) {
    g.drawString(name, TABLE_LEFT + PADDING, y);
    for (int i = 0; i < cells.length; i++) {
      int right = TABLE_LEFT + (i + 2) * COLUMN;
      g.drawString(cells[i], right - g.getFontMetrics().stringWidth(cells[i]), y);
    }
  }

  private static String number(long value) {
    return String.format(Locale.ROOT, "%,d", value);
  }
}
