package dev.lifeguard.fishing;

import java.awt.Color;
import java.awt.GradientPaint;
import java.awt.Graphics2D;
import java.awt.LinearGradientPaint;
import java.awt.geom.CubicCurve2D;
import java.awt.geom.Line2D;
import java.awt.geom.Path2D;
import java.awt.image.BufferedImage;

/** Water, light, reef and weed. All but the weed is drawn once. */
final class Backdrop {
  private static final Color[] WATER = {
    new Color(0x2bb3d6), new Color(0x0f6aa8), new Color(0x082a56)
  };
  private static final Color[] CORALS = {
    new Color(0xe8697d), new Color(0xf09a5b), new Color(0xa777d9)
  };
  private static final Color[] WEEDS = {new Color(0x1c8a68), new Color(0x2fa874)};

  private final BufferedImage still =
      new BufferedImage(World.WIDTH, World.HEIGHT, BufferedImage.TYPE_INT_RGB);

  Backdrop() {
    Graphics2D g = still.createGraphics();
    Scene.smooth(g);
    Dice dice = new Dice(7);
    g.setPaint(new LinearGradientPaint(0, 0, 0, World.HEIGHT, new float[] {0, 0.4f, 1}, WATER));
    g.fillRect(0, 0, World.WIDTH, World.HEIGHT);
    g.setPaint(
        new GradientPaint(
            0, 0, Scene.faded(Color.WHITE, 0.11), 0, 560, Scene.faded(Color.WHITE, 0)));
    for (int ray = 0; ray < 16; ray++) {
      int x = dice.below(World.WIDTH);
      int width = 14 + dice.below(50);
      int foot = x + (x - 300) / 3;
      g.fillPolygon(
          new int[] {x, x + width, foot + 3 * width, foot}, new int[] {0, 0, 560, 560}, 4);
    }
    paintRidge(g, new Color(0x0b4076), 545, 46, 130);
    paintRidge(g, new Color(0x092f5c), 615, 26, 85);
    for (int i = 0; i < 11; i++) {
      double x = 120 * i + dice.between(0, 70);
      paintCoral(g, CORALS[i % CORALS.length], x, 695, -Math.PI / 2, dice.between(24, 38), dice);
    }
    paintRidge(g, new Color(0xb9a577), 686, 7, 110);
    paintRidge(g, new Color(0x9c8a62), 706, 5, 70);
    g.dispose();
  }

  void paint(Graphics2D g, long frame) {
    g.drawImage(still, 0, 0, null);
    for (int i = 0; i < 27; i++) {
      int clump = i / 3;
      double x = 30 + clump * 149 + i % 3 * 13;
      double height = 70 + i * 37 % 80;
      double sway = 14 * Math.sin(frame / 45.0 + i);
      double root = World.HEIGHT - 18;
      Scene.pen(g, WEEDS[i % WEEDS.length], 6);
      g.draw(
          new CubicCurve2D.Double(
              x,
              root,
              x + 16 - sway,
              root - height / 3,
              x - 16 - sway,
              root - 2 * height / 3,
              x + sway,
              root - height));
    }
  }

  private static void paintRidge(Graphics2D g, Color color, double y, double rise, double span) {
    Path2D ridge = new Path2D.Double();
    ridge.moveTo(0, World.HEIGHT);
    for (int x = 0; x <= World.WIDTH; x += 8) {
      ridge.lineTo(x, y + rise * (Math.sin(x / span + y) + 0.4 * Math.sin(2.3 * x / span)));
    }
    ridge.lineTo(World.WIDTH, World.HEIGHT);
    g.setColor(color);
    g.fill(ridge);
  }

  private static void paintCoral(
      Graphics2D g, Color color, double x, double y, double angle, double length, Dice dice) {
    double tipX = x + length * Math.cos(angle);
    double tipY = y + length * Math.sin(angle);
    Scene.pen(g, color, length / 3.5);
    g.draw(new Line2D.Double(x, y, tipX, tipY));
    if (length > 11) {
      for (int side = -1; side <= 1; side += 2) {
        double turned = angle + side * dice.between(0.25, 0.7);
        paintCoral(g, color, tipX, tipY, turned, length * dice.between(0.62, 0.8), dice);
      }
    }
  }
}
