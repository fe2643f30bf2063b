package com.example.buffers;

import com.badlogic.gdx.utils.Pool;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;

/** Keeps heap buffers in a pool of its own, and frees one twice. */
public final class OwnPool {
  private OwnPool() {}

  public static void main(String[] args) {
    Pool<ByteBuf> scratch =
        new Pool<>() {
          @Override
          protected ByteBuf newObject() {
            return Unpooled.buffer();
          }
        };
    ByteBuf buffer = scratch.obtain(); // @acquired
    scratch.free(buffer); // @first
    scratch.free(buffer); // @again
  }
}
