package com.example.buffers;

import io.netty.buffer.AdaptiveByteBufAllocator;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.buffer.CompositeByteBuf;
import io.netty.buffer.PooledByteBufAllocator;
import io.netty.buffer.Unpooled;
import io.netty.buffer.UnpooledByteBufAllocator;
import java.util.function.IntFunction;

/**
 * Builds and reads packets in many ways. The arguments are an allocator, and {@code careful} or
 * {@code careless}; the latter forgets one release in each way.
 */
public final class Packets {
  public static final int ROUNDS = 200;
  public static final int BYTES = 64;

  private final ByteBufAllocator allocator;
  private final boolean careful;

  private Packets(ByteBufAllocator allocator, boolean careful) {
    this.allocator = allocator;
    this.careful = careful;
  }

  public static void main(String[] args) {
    Packets packets = new Packets(allocator(args[0]), args[1].equals("careful"));
    for (int round = 0; round < ROUNDS; round++) {
      packets.build();
      packets.copy();
      packets.slice();
      packets.share();
      packets.compose();
      packets.buildThroughReference();
      packets.protect();
      packets.needNoRelease();
    }
    System.gc();
    // Whatever that collected is only lost if the game plays on.
    for (int round = 0; round < ROUNDS; round++) {
      packets.received().release();
    }
  }

  static ByteBufAllocator allocator(String name) {
    return switch (name) {
      case "pooled" -> new PooledByteBufAllocator(true);
      case "adaptive" -> new AdaptiveByteBufAllocator(true);
      default -> new UnpooledByteBufAllocator(true);
    };
  }

  private void build() {
    ByteBuf packet = allocator.directBuffer(BYTES); // @built
    packet.slice().duplicate().asReadOnly().readableBytes();
    finish(packet);
  }

  private void copy() {
    ByteBuf packet = received();
    finish(packet.copy()); // @copied
    packet.release();
  }

  private void slice() {
    ByteBuf packet = received();
    ByteBuf header = packet.readRetainedSlice(4);
    ByteBuf body = packet.readRetainedSlice(4); // @sliced
    packet.release();
    finish(body);
    header.release();
  }

  private void share() {
    ByteBuf packet = allocator.directBuffer(BYTES); // @shared
    packet.retain(); // @retained
    packet.retain().release();
    packet.release();
    finish(packet);
  }

  private void compose() {
    CompositeByteBuf packet = allocator.compositeBuffer(); // @composed
    ByteBuf body = received();
    packet.addComponents(true, received(), body.retainedDuplicate());
    body.release();
    finish(packet);
  }

  private void buildThroughReference() {
    IntFunction<ByteBuf> factory = allocator::directBuffer;
    finish(factory.apply(BYTES)); // @referenced
  }

  /** The wrapper is no excuse, since it leaves the memory taken. */
  private void protect() {
    ByteBuf packet = PooledByteBufAllocator.DEFAULT.directBuffer(BYTES); // @protected
    Unpooled.unreleasableBuffer(packet).release();
    finish(packet);
  }

  private void needNoRelease() {
    Unpooled.wrappedBuffer(new byte[4]).retainedSlice();
    Unpooled.wrappedBuffer(new byte[4], new byte[4]).readLong();
    Unpooled.buffer().writeInt(1).copy();
    Unpooled.unreleasableBuffer(Unpooled.directBuffer(2)).duplicate().release();
  }

  private ByteBuf received() {
    return allocator.directBuffer(BYTES).writeLong(1);
  }

  private void finish(ByteBuf packet) {
    if (careful) {
      packet.release();
    }
  }
}
