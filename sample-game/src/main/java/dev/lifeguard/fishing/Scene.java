package dev.lifeguard.fishing;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Font;
import java.awt.GradientPaint;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.geom.AffineTransform;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Line2D;
import java.awt.geom.RoundRectangle2D;

/** Draws a world, and never changes it. */
final class Scene {
  static final Color GOLD = new Color(0xffd54a);

  private static final Color CYAN = new Color(0x8ff0ff);
  private static final Color BRASS = new Color(0xd9a441);
  private static final Color STEEL = new Color(0x8fa6b8);
  private static final Font POINTS = new Font(Font.SANS_SERIF, Font.BOLD, 22);

  private final Backdrop backdrop = new Backdrop();
  private final FishArt fishArt = new FishArt();

  void paint(Graphics2D g, World world) {
    smooth(g);
    backdrop.paint(g, world.frame());
    for (Fish fish : world.sea.fish) {
      fishArt.paint(g, fish);
    }
    paintScars(g, world.target);
    for (Net net : world.nets.open) {
      paintNet(g, net);
    }
    for (Particle particle : world.particles.shown) {
      paintParticle(g, particle);
    }
    for (Bullet bullet : world.bullets.flying) {
      paintBullet(g, bullet);
    }
    for (Cannon cannon : world.cannons) {
      paintCannon(g, cannon);
    }
    Hud.paint(g, world);
  }

  static void smooth(Graphics2D g) {
    g.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
    g.setRenderingHint(RenderingHints.KEY_STROKE_CONTROL, RenderingHints.VALUE_STROKE_PURE);
    g.setRenderingHint(
        RenderingHints.KEY_INTERPOLATION, RenderingHints.VALUE_INTERPOLATION_BILINEAR);
  }

  static Color faded(Color color, double opacity) {
    return new Color(color.getRed(), color.getGreen(), color.getBlue(), (int) (255 * opacity));
  }

  static Ellipse2D oval(double x, double y, double radiusX, double radiusY) {
    return new Ellipse2D.Double(x - radiusX, y - radiusY, 2 * radiusX, 2 * radiusY);
  }

  static Ellipse2D circle(double x, double y, double radius) {
    return oval(x, y, radius, radius);
  }

  static void pen(Graphics2D g, Color color, double width) {
    g.setColor(color);
    g.setStroke(new BasicStroke((float) width, BasicStroke.CAP_ROUND, BasicStroke.JOIN_ROUND));
  }

  private static void paintScars(Graphics2D g, Target target) {
    Fish fish = target.fish();
    if (fish != null) {
      g.setColor(GOLD);
      for (Target.Scar scar : target.scars) {
        g.fill(circle(fish.x + scar.x, fish.y + scar.y, 2.5));
      }
    }
  }

  private static void paintNet(Graphics2D g, Net net) {
    double life = net.age / (double) Net.LIFETIME;
    double radius = 10 + 26 * Math.sqrt(life);
    pen(g, faded(Color.WHITE, 0.8 * (1 - life)), 1.2);
    for (int ring = 1; ring <= 3; ring++) {
      g.draw(circle(net.x, net.y, radius * ring / 3));
    }
    for (int spoke = 0; spoke < 5; spoke++) {
      double dx = radius * Math.cos(spoke * Math.PI / 5);
      double dy = radius * Math.sin(spoke * Math.PI / 5);
      g.draw(new Line2D.Double(net.x - dx, net.y - dy, net.x + dx, net.y + dy));
    }
  }

  private static void paintParticle(Graphics2D g, Particle particle) {
    double life = particle.age / (double) particle.type().lifetime;
    double opacity = Math.min(1, 3 * (1 - life));
    double x = particle.x;
    double y = particle.y;
    switch (particle.type()) {
      case BUBBLE -> {
        pen(g, faded(Color.WHITE, 0.4), 1.2);
        g.draw(circle(x, y, 2 + 5 * life));
        g.fill(circle(x - 2 * life, y - 2 * life, 1.5 * life));
      }
      case POP -> {
        pen(g, faded(Color.WHITE, 0.4 * (1 - life)), 1);
        g.draw(circle(x, y, 7 + 8 * life));
      }
      case COIN -> {
        Ellipse2D coin = oval(x, y, 1 + 6 * Math.abs(Math.cos(x / 6 + 5 * life)), 7);
        g.setColor(faded(GOLD, opacity));
        g.fill(coin);
        pen(g, faded(BRASS.darker(), opacity), 1.2);
        g.draw(coin);
      }
      case POINTS -> {
        g.setFont(POINTS);
        g.setColor(faded(Color.WHITE, opacity));
        g.drawString("+" + particle.points, (float) x - 14, (float) y - 12);
      }
    }
  }

  private static void paintBullet(Graphics2D g, Bullet bullet) {
    Color color = bullet.type() == Bullet.Side.PLAYER ? GOLD : CYAN;
    double radius = 3.5 + bullet.damage();
    pen(g, faded(color, 0.3), 1.5 * radius);
    g.draw(
        new Line2D.Double(bullet.x, bullet.y, bullet.x - 3 * bullet.vx, bullet.y - 3 * bullet.vy));
    g.fill(circle(bullet.x, bullet.y, 1.8 * radius));
    g.setColor(color);
    g.fill(circle(bullet.x, bullet.y, radius));
    g.setColor(Color.WHITE);
    g.fill(circle(bullet.x, bullet.y, radius / 2));
  }

  private static void paintCannon(Graphics2D g, Cannon cannon) {
    Color metal = cannon.side == Bullet.Side.PLAYER ? BRASS : STEEL;
    Color shade = metal.darker().darker();
    AffineTransform saved = g.getTransform();
    g.translate(cannon.x, Cannon.Y);
    g.setColor(new Color(0x1d2f42));
    g.fill(oval(0, 50, 62, 48));
    g.rotate(Math.atan2(cannon.dy, cannon.dx));
    double length = Cannon.BARREL - 8.0 * cannon.reloading / Cannon.RELOAD_FRAMES;
    g.setPaint(new GradientPaint(0, 0, metal.brighter(), 0, 15, shade, true));
    g.fill(new RoundRectangle2D.Double(0, -11, length, 22, 8, 8));
    g.fill(new RoundRectangle2D.Double(length - 9, -15, 12, 30, 6, 6));
    g.setTransform(saved);
    float top = (float) Cannon.Y - 26;
    g.setPaint(new GradientPaint(0, top, metal.brighter(), 0, top + 52, shade));
    g.fill(circle(cannon.x, Cannon.Y, 26));
    pen(g, shade, 3);
    g.draw(circle(cannon.x, Cannon.Y, 12));
  }
}
