package com.example.disposables;

import com.badlogic.gdx.Application;
import com.badlogic.gdx.Files;
import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.Graphics;
import com.badlogic.gdx.files.FileHandle;
import com.badlogic.gdx.graphics.GL20;
import com.badlogic.gdx.utils.GdxNativesLoader;
import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.nio.IntBuffer;
import org.jspecify.annotations.Nullable;

/** Starts libGDX with its real native library, and with a GL on which every call succeeds. */
public final class NoWindow {
  private NoWindow() {}

  public static void start() {
    GdxNativesLoader.load();
    Gdx.app = implement(Application.class);
    Gdx.graphics = implement(Graphics.class);
    Gdx.files = implement(Files.class);
    Gdx.gl20 = implement(GL20.class);
    Gdx.gl = Gdx.gl20;
  }

  private static <T> T implement(Class<T> type) {
    return type.cast(
        Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, NoWindow::answer));
  }

  private static @Nullable Object answer(Object self, Method method, Object[] arguments) {
    Class<?> result = method.getReturnType();
    return switch (method.getName()) {
      case "equals" -> self == arguments[0];
      case "getType" -> Application.ApplicationType.Desktop;
      case "glCheckFramebufferStatus" -> GL20.GL_FRAMEBUFFER_COMPLETE;
      case "classpath", "internal" ->
          new FileHandle((String) arguments[0], Files.FileType.Classpath) {};
      case "glGetShaderiv", "glGetProgramiv" -> ((IntBuffer) arguments[2]).put(0, 1);
      default -> {
        if (result == int.class || result == String.class) {
          yield result == int.class ? (Object) 1 : "name";
        }
        boolean hasZero = result.isPrimitive() && result != void.class;
        yield hasZero ? Array.get(Array.newInstance(result, 1), 0) : null;
      }
    };
  }
}
