package com.example.buffers;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.bytes.ByteArrayDecoder;
import io.netty.util.IllegalReferenceCountException;
import java.util.List;

/** Releases too often or too early, and prints how often Netty complained. */
public final class Mistakes {
  private static final int PACKETS = 100_000;

  private Mistakes() {}

  public static void main(String[] args) {
    ByteBufAllocator allocator = Packets.allocator(args[0]);
    List<Runnable> mistakes =
        List.of(
            () -> releaseOneOfManyTwice(allocator),
            () -> releaseWhatNettyReleases(allocator),
            Mistakes::passOnTwice,
            () -> readLate(allocator));
    int complaints = 0;
    for (Runnable mistake : mistakes) {
      try {
        mistake.run();
      } catch (RuntimeException thrown) {
        Throwable cause = thrown.getCause() == null ? thrown : thrown.getCause();
        complaints += cause instanceof IllegalReferenceCountException ? 1 : 0;
      }
    }
    System.out.println(complaints);
  }

  private static void releaseOneOfManyTwice(ByteBufAllocator allocator) {
    for (int i = 1; i <= PACKETS; i++) {
      ByteBuf packet = allocator.directBuffer(8); // @rare-acquired
      packet.release(); // @rare-first
      if (i == PACKETS) {
        packet.release(); // @rare-again
      }
    }
  }

  private static void releaseWhatNettyReleases(ByteBufAllocator allocator) {
    EmbeddedChannel channel =
        new EmbeddedChannel(
            new SimpleChannelInboundHandler<ByteBuf>() {
              @Override
              protected void channelRead0(ChannelHandlerContext context, ByteBuf packet) {
                packet.clear(); // @handler-again
                packet.release(); // @handler-first
              }
            });
    channel.writeInbound(allocator.directBuffer(8)); // @handler-acquired
  }

  private static void passOnTwice() {
    EmbeddedChannel channel = new EmbeddedChannel(new ByteArrayDecoder());
    ByteBuf greeting = Unpooled.wrappedBuffer(new byte[4]); // @passed-acquired
    channel.pipeline().fireChannelRead(greeting); // @passed-first
    channel.pipeline().fireChannelRead(greeting); // @passed-again
    channel.checkException();
  }

  private static void readLate(ByteBufAllocator allocator) {
    ByteBuf packet = allocator.directBuffer(8).writeInt(1); // @late-acquired
    packet.release(); // @late-released
    packet.readInt(); // @late-used
  }
}
