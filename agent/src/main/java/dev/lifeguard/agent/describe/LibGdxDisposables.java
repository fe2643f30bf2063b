package dev.lifeguard.agent.describe;

import static dev.lifeguard.agent.describe.Role.CONSTRUCT;
import static dev.lifeguard.agent.describe.Role.DISPOSE;
import static dev.lifeguard.agent.describe.Role.USE;

import java.util.List;

/** libGDX's objects that own native memory or a GL object, and the objects that own those. */
final class LibGdxDisposables {
  private static final String GDX = "com.badlogic.gdx.";
  private static final String GRAPHICS = GDX + "graphics.";
  private static final String GL_UTILS = GRAPHICS + "glutils.";
  private static final String G2D = GRAPHICS + "g2d.";
  private static final String BOX2D = GDX + "physics.box2d.";

  private LibGdxDisposables() {}

  /** Parts come before their owners: of those lost from one line, the last is reported. */
  static List<PoolDescription> descriptions() {
    return List.of(
        disposable(GRAPHICS + "Pixmap")
            // Its size and format stay readable, and a texture that was made from it reads them.
            .with(USE, "draw*", "fill*", "getPixel*", "setPixels")
            .with(USE, "drawPixmap", 0)
            .bytesField("pixmap.pixelPtr")
            .build(),
        disposable(GRAPHICS + "Texture")
            .is(Trait.IGNORES_REPEATS)
            .registries(GRAPHICS + "Texture#managedTextures")
            .with(USE, "draw")
            .with(USE, GRAPHICS + "GLTexture#bind")
            .with(USE, G2D + "SpriteBatch#switchTexture", 0)
            .with(USE, G2D + "PolygonSpriteBatch#switchTexture", 0)
            .build(),
        disposable(GRAPHICS + "Cubemap")
            .is(Trait.IGNORES_REPEATS)
            .registries(GRAPHICS + "Cubemap#managedCubemaps")
            .with(USE, GRAPHICS + "GLTexture#bind")
            .build(),
        disposable(GRAPHICS + "Mesh")
            .registries(GRAPHICS + "Mesh#meshes")
            .with(USE, "bind", "render", "setVertices", "setIndices", "updateVertices")
            .bytesField("vertices.byteBuffer")
            .build(),
        disposable(GL_UTILS + "ShaderProgram")
            .registries(GL_UTILS + "ShaderProgram#shaders")
            .with(USE, "bind", "begin")
            .build(),
        disposable(GL_UTILS + "GLFrameBuffer")
            .registries(GL_UTILS + "GLFrameBuffer#buffers")
            .with(USE, "bind")
            .build(),
        // The constructors that take an address make a view of a fixture's own shape.
        PoolDescription.of(BOX2D + "Shape")
            .with(CONSTRUCT, BOX2D + "PolygonShape#<init>()", BOX2D + "CircleShape#<init>()")
            .with(CONSTRUCT, BOX2D + "EdgeShape#<init>()", BOX2D + "ChainShape#<init>()")
            .with(DISPOSE, "dispose()")
            .with(USE, "addr")
            .build(),
        disposable(BOX2D + "World").with(USE, "addr").build(),
        owner(G2D + "SpriteBatch").build(),
        owner(G2D + "PolygonSpriteBatch").build(),
        owner(G2D + "SpriteCache").build(),
        owner(GL_UTILS + "ShapeRenderer").build(),
        owner(BOX2D + "Box2DDebugRenderer").build(),
        owner(G2D + "BitmapFont").build(),
        owner(G2D + "TextureAtlas").build(),
        owner(GRAPHICS + "g3d.Model").build(),
        owner(GDX + "maps.tiled.TiledMap").build(),
        owner(GDX + "maps.tiled.renderers.BatchTiledMapRenderer").build(),
        owner(GDX + "scenes.scene2d.Stage").build(),
        owner(GDX + "scenes.scene2d.ui.Skin").is(Trait.DISPOSES_CONTENTS).build());
  }

  private static PoolDescription.Builder disposable(String className) {
    return PoolDescription.of(className).with(CONSTRUCT, "<init>").with(DISPOSE, "dispose()");
  }

  private static PoolDescription.Builder owner(String className) {
    return disposable(className).is(Trait.OWNER);
  }
}
