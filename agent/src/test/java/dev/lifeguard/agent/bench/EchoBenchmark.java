package dev.lifeguard.agent.bench;

import io.netty.bootstrap.ServerBootstrap;
import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.nio.NioEventLoopGroup;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.SocketAddress;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/**
 * The time for a server on loopback to echo one packet, each in a buffer of its own. The client
 * sends them in bursts, or the time would be nearly all the kernel's. {@link Buffers} runs it.
 */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@State(Scope.Benchmark)
public class EchoBenchmark {
  static final int BURST = 32;
  private static final int PACKET_BYTES = 64;

  private final byte[] burst = new byte[BURST * PACKET_BYTES];
  private EventLoopGroup loop;
  private Socket client;

  @Setup
  public void start() throws IOException, InterruptedException {
    loop = new NioEventLoopGroup(1);
    SocketAddress server =
        new ServerBootstrap()
            .group(loop)
            .channel(NioServerSocketChannel.class)
            .childHandler(new Echo())
            .bind(InetAddress.getLoopbackAddress(), 0)
            .sync()
            .channel()
            .localAddress();
    client = new Socket();
    client.setTcpNoDelay(true);
    client.connect(server);
  }

  @TearDown
  public void stop() throws IOException, InterruptedException {
    client.close();
    loop.shutdownGracefully(0, 10, TimeUnit.SECONDS).sync();
  }

  @Benchmark
  @OperationsPerInvocation(BURST)
  public int echo() throws IOException {
    client.getOutputStream().write(burst);
    return client.getInputStream().readNBytes(burst, 0, burst.length);
  }

  private static final class Echo extends ChannelInboundHandlerAdapter {
    @Override
    @SuppressWarnings("FutureReturnValueIgnored")
    public void channelRead(ChannelHandlerContext context, Object message) {
      ByteBuf received = (ByteBuf) message;
      while (received.isReadable()) {
        context.write(
            received.readBytes(Math.min(PACKET_BYTES, received.readableBytes())),
            context.voidPromise());
      }
      received.release();
      context.flush();
    }
  }
}
