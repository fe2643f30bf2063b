package dev.lifeguard.agent.bench;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.PooledByteBufAllocator;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;

/** The time to allocate, write, read and release a pooled buffer. {@link Buffers} runs it. */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
public class BufferBenchmark {
  /** Gives JMH the kind of thread that an event loop has, for which Netty keeps its caches. */
  public static final class NettyThreads extends ThreadPoolExecutor {
    public NettyThreads(int threads, String name) {
      super(
          threads,
          threads,
          0,
          TimeUnit.SECONDS,
          new LinkedBlockingQueue<>(),
          new DefaultThreadFactory(name, true));
    }
  }

  @Benchmark
  public long buffer() {
    ByteBuf buffer = PooledByteBufAllocator.DEFAULT.directBuffer(256);
    long value = buffer.writeLong(1).readLong();
    buffer.release();
    return value;
  }
}
