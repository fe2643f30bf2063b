package com.example.buffers;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.LengthFieldBasedFrameDecoder;
import io.netty.handler.codec.LengthFieldPrepender;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpObjectAggregator;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpServerCodec;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.HttpVersion;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/**
 * An HTTP server, and a game server behind a proxy, with their clients. The arguments are {@code
 * careful} or {@code careless}, and the number of connections to each server.
 */
@SuppressWarnings("FutureReturnValueIgnored")
public final class Servers {
  public static final int REQUESTS = 50;

  private static final int MOVE = 0;
  private static final int CHAT = 1;
  private static final int PING = 2;

  private static final ExecutorService GAME_THREAD = Executors.newSingleThreadExecutor();
  private static boolean careful;

  private Servers() {}

  public static void main(String[] args) throws Exception {
    careful = args[0].equals("careful");
    try (Loopback network = new Loopback()) {
      InetSocketAddress web =
          network.serve(
              () -> List.of(new HttpServerCodec(), new HttpObjectAggregator(1024), new Pages()));
      InetSocketAddress game =
          network.serve(
              () -> List.of(new Frames(), new LengthFieldPrepender(2), new Filter(), new Moves()));
      InetSocketAddress proxy = network.proxy(game);
      for (int i = Integer.parseInt(args[1]); i > 0; i--) {
        browse(web);
        play(proxy);
        if (i % 4 == 2) {
          System.gc();
        }
      }
    } finally {
      GAME_THREAD.shutdown();
    }
  }

  /** Hangs up in the middle of a request. */
  private static void browse(InetSocketAddress server) throws IOException {
    byte[] request = "POST / HTTP/1.1\r\nContent-Length: 2\r\n\r\nab".getBytes(US_ASCII);
    int responseBytes = "HTTP/1.1 200 OK\r\ncontent-length: 2\r\n\r\nab".length();
    try (Socket socket = connect(server)) {
      for (int i = 0; i < REQUESTS; i++) {
        socket.getOutputStream().write(request);
        new DataInputStream(socket.getInputStream()).readFully(new byte[responseBytes]);
      }
      socket.getOutputStream().write(request, 0, request.length - 1);
    }
  }

  /** Sends a ping or a chat message with each move, and hangs up in the middle of a frame. */
  private static void play(InetSocketAddress server) throws IOException {
    try (Socket socket = connect(server)) {
      for (int i = 0; i < REQUESTS; i++) {
        socket.getOutputStream().write(withMove(i % 2 == 0 ? CHAT : PING));
        new DataInputStream(socket.getInputStream()).readFully(new byte[6]);
      }
      socket.getOutputStream().write(withMove(CHAT), 0, 3);
    }
  }

  private static byte[] withMove(int other) {
    return ByteBuffer.allocate(12)
        .putShort((short) 4)
        .putInt(other)
        .putShort((short) 4)
        .putInt(MOVE)
        .array();
  }

  private static Socket connect(InetSocketAddress server) throws IOException {
    Socket socket = new Socket(server.getAddress(), server.getPort());
    socket.setTcpNoDelay(true);
    return socket;
  }

  private static final class Pages extends SimpleChannelInboundHandler<FullHttpRequest> {
    @Override
    protected void channelRead0(ChannelHandlerContext context, FullHttpRequest request) {
      ByteBuf body = request.content().retain(); // @page
      ByteBuf page = careful ? body : body.copy();
      FullHttpResponse response =
          new DefaultFullHttpResponse(HttpVersion.HTTP_1_1, HttpResponseStatus.OK, page);
      HttpUtil.setContentLength(response, page.readableBytes());
      context.writeAndFlush(response);
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable hungUp) {
      context.close();
    }
  }

  /** Passes on all frames but pings. */
  private static final class Frames extends LengthFieldBasedFrameDecoder {
    Frames() {
      super(1024, 0, 2, 0, 2);
    }

    @Override
    protected Object decode(ChannelHandlerContext context, ByteBuf in) throws Exception {
      ByteBuf frame = (ByteBuf) super.decode(context, in); // @ping
      if (frame == null || frame.getInt(frame.readerIndex()) != PING) {
        return frame;
      }
      if (careful) {
        frame.release();
      }
      return null;
    }
  }

  /** Every frame passes through it, and it is to blame for none. */
  private static final class Filter extends ChannelInboundHandlerAdapter {
    @Override
    public void channelRead(ChannelHandlerContext context, Object frame) {
      context.fireChannelRead(frame);
    }
  }

  private static final class Moves extends ChannelInboundHandlerAdapter {

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
      ByteBuf frame = (ByteBuf) message; // @frame
      if (frame.getInt(frame.readerIndex()) != CHAT) {
        frame.retain();
        GAME_THREAD.execute(() -> answer(context, frame));
        frame.release();
      } else if (careful) {
        frame.release();
      }
    }

    private static void answer(ChannelHandlerContext context, ByteBuf move) {
      try {
        context.writeAndFlush(context.alloc().buffer(4).writeInt(move.readInt()));
      } finally {
        move.release();
      }
    }
  }
}
