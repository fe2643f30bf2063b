package com.example.buffers;

import io.netty.bootstrap.Bootstrap;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.nio.NioEventLoopGroup;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.channel.socket.nio.NioSocketChannel;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** Servers that listen on the loopback address only. */
@SuppressWarnings("FutureReturnValueIgnored")
final class Loopback implements AutoCloseable {
  private final EventLoopGroup loops = new NioEventLoopGroup(2);

  InetSocketAddress serve(Supplier<List<ChannelHandler>> handlers) throws InterruptedException {
    Channel server =
        new ServerBootstrap()
            .group(loops)
            .channel(NioServerSocketChannel.class)
            .childHandler(
                new ChannelInitializer<>() {
                  @Override
                  protected void initChannel(Channel channel) {
                    handlers.get().forEach(channel.pipeline()::addLast);
                  }
                })
            .bind(InetAddress.getLoopbackAddress(), 0)
            .sync()
            .channel();
    return (InetSocketAddress) server.localAddress();
  }

  /** A proxy whose two sides may be on different threads. */
  InetSocketAddress proxy(InetSocketAddress target) throws InterruptedException {
    return serve(() -> List.of(new Connector(target)));
  }

  @Override
  public void close() {
    loops.shutdownGracefully(0, 10, TimeUnit.SECONDS).syncUninterruptibly();
  }

  private final class Connector extends ChannelInboundHandlerAdapter {
    private final InetSocketAddress target;

    Connector(InetSocketAddress target) {
      this.target = target;
    }

    @Override
    public void handlerAdded(ChannelHandlerContext context) {
      Channel client = context.channel();
      client.config().setOption(ChannelOption.AUTO_READ, false);
      Bootstrap bootstrap = new Bootstrap().group(loops).channel(NioSocketChannel.class);
      var connecting = bootstrap.handler(new Relay(client)).connect(target);
      connecting.addListener(
          connected -> {
            client.pipeline().addLast(new Relay(connecting.channel()));
            client.config().setAutoRead(true);
          });
    }
  }

  private static final class Relay extends ChannelInboundHandlerAdapter {
    private final Channel peer;

    Relay(Channel peer) {
      this.peer = peer;
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
      peer.writeAndFlush((ByteBuf) message);
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
      peer.close();
    }
  }
}
