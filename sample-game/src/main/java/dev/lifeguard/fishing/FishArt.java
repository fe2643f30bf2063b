package dev.lifeguard.fishing;

import java.awt.Color;
import java.awt.GradientPaint;
import java.awt.Graphics2D;
import java.awt.Shape;
import java.awt.geom.AffineTransform;
import java.awt.geom.Area;
import java.awt.geom.Path2D;
import java.util.EnumMap;
import java.util.Map;

/** Draws fish. Each is shaped facing right, with its body from -1 to 1. */
final class FishArt {
  private static final Color INK = new Color(0x10202f);
  private static final Color WOUND = new Color(255, 255, 255, 170);
  private static final Shape TAIL = tail();

  private record Skin(
      Color back, Color belly, Color fins, Shape body, Shape finShape, Shape bands) {}

  private final Map<Species, Skin> skins = new EnumMap<>(Species.class);

  void paint(Graphics2D g, Fish fish) {
    Skin skin = skins.computeIfAbsent(fish.type(), FishArt::skin);
    double size = fish.type().radius;
    AffineTransform saved = g.getTransform();
    g.translate(fish.x, fish.y);
    g.scale(fish.vx < 0 ? -size : size, size);
    g.rotate(Math.atan2(fish.vy, Math.abs(fish.vx) + 0.5));

    AffineTransform onBody = g.getTransform();
    double beat = Math.sin(fish.age * 4 / size + fish.id());
    g.translate(-0.8, 0);
    g.rotate(0.2 * beat);
    g.scale(0.9 + 0.1 * beat, 1);
    g.setColor(skin.fins());
    g.fill(TAIL);
    g.setTransform(onBody);

    g.fill(skin.finShape());
    g.setPaint(new GradientPaint(0, -0.2f, skin.back(), 0, 0.45f, skin.belly()));
    g.fill(skin.body());
    g.setColor(fish.type() == Species.CLOWNFISH ? Color.WHITE : Scene.faded(INK, 0.4));
    g.fill(skin.bands());
    g.setColor(Scene.faded(skin.fins(), 0.8));
    g.fill(Scene.oval(0.12, 0.13, 0.2, 0.07 + 0.02 * beat));
    double eye = Math.min(0.14, 3.2 / size);
    g.setColor(Color.WHITE);
    g.fill(Scene.circle(0.66, -0.08, eye));
    g.setColor(INK);
    g.fill(Scene.circle(0.68, -0.08, 0.6 * eye));
    if (fish.flinch > 0) {
      g.setColor(WOUND);
      g.fill(skin.body());
    }
    g.setTransform(saved);
  }

  private static Skin skin(Species species) {
    return switch (species) {
      case SARDINE -> skin(0x9fc9e0, 0xf4fbff, 0xb9d9ea, 0.32, 0);
      case CLOWNFISH -> skin(0xff7417, 0xffa04d, 0xe8590c, 0.55, 3);
      case TANG -> skin(0xffcf1f, 0xfff08a, 0xf5b400, 0.68, 0);
      case SNAPPER -> skin(0xe8435a, 0xffc6c0, 0xc22e48, 0.48, 0);
      case PUFFER -> skin(0xa8b84a, 0xfbf7d4, 0xd9c24e, 0.88, 0);
      case ANGELFISH -> skin(0xb08cf0, 0xf0e6ff, 0x7ef0dc, 0.8, 3);
      case TUNA -> skin(0x17356b, 0xdce8f2, 0xffd54a, 0.38, 0);
      case GOLDFISH -> skin(0xffa000, 0xffe9a8, 0xfff3d0, 0.58, 0);
      case SHARK -> skin(0x5f7485, 0xe9eff3, 0x4d6172, 0.3, 0);
    };
  }

  private static Skin skin(int back, int belly, int fins, double depth, int bandCount) {
    Path2D body = new Path2D.Double();
    body.moveTo(1, 0);
    body.curveTo(0.8, -1.3 * depth, -0.4, -1.3 * depth, -0.95, 0);
    body.curveTo(-0.4, 1.3 * depth, 0.8, 1.3 * depth, 1, 0);

    Path2D finShape = new Path2D.Double();
    finShape.moveTo(0.45, -0.6 * depth);
    finShape.quadTo(0.15, -depth - 0.3, -0.35, -depth - 0.3);
    finShape.quadTo(-0.25, -depth, -0.5, -0.4 * depth);
    finShape.lineTo(-0.45, depth + 0.14);
    finShape.quadTo(-0.1, depth + 0.12, 0.1, 0.6 * depth);

    Area bands = new Area();
    for (int band = 0; band < bandCount; band++) {
      bands.add(new Area(Scene.oval(0.4 - 0.5 * band, 0, 0.09, 1.2)));
    }
    bands.intersect(new Area(body));
    return new Skin(new Color(back), new Color(belly), new Color(fins), body, finShape, bands);
  }

  private static Shape tail() {
    Path2D tail = new Path2D.Double();
    tail.moveTo(0.1, 0);
    tail.quadTo(-0.2, -0.35, -0.62, -0.45);
    tail.quadTo(-0.3, 0, -0.62, 0.45);
    tail.quadTo(-0.2, 0.35, 0.1, 0);
    return tail;
  }
}
