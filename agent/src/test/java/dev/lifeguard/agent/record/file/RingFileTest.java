package dev.lifeguard.agent.record.file;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lifeguard.agent.record.file.AllowedEvents.Encoding;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(120)
class RingFileTest {
  private static final int MAX_SIZE = 1 << 20;

  private static final Map<Long, List<Encoding>> ALLOWED =
      LongStream.range(0, MadeUpChunk.ALLOWED_TYPES)
          .boxed()
          .collect(toMap(i -> MadeUpChunk.FIRST_ALLOWED + i, i -> List.of()));

  private final SecretRedactor redactor = new SecretRedactor(MadeUpChunk.REMOVED, -1, ALLOWED, 20);
  private final Random random = new Random(7);

  @TempDir Path folder;

  @ParameterizedTest(name = "moves fail, as on Windows while the file is open: {0}")
  @ValueSource(booleans = {false, true})
  void afterEachStepItHoldsTheLatestChunksWholeAndRedacted(boolean movesFail) throws IOException {
    Path path = folder.resolve("ring.jfr");
    AtomicInteger moves = new AtomicInteger();
    RingFile.Mover mover =
        (from, to) -> {
          moves.incrementAndGet();
          if (movesFail) {
            throw new AccessDeniedException(to.toString());
          }
          RingFile.ATOMIC_MOVE.move(from, to);
        };
    List<byte[]> expected = new ArrayList<>();
    try (RingFile ring = new RingFile(new TargetFile(path, 1), MAX_SIZE, redactor, mover)) {
      for (int chunks = 0; chunks < 40; chunks++) {
        MadeUpChunk chunk = new MadeUpChunk(random);
        ring.startChunk();
        expected.add(new byte[0]);
        for (int flushes = random.nextInt(3); flushes >= 0; flushes--) {
          assertThat(extend(ring, chunk.grow(random.nextInt(140_000)).source())).isTrue();
          expected.set(expected.size() - 1, chunk.copy());
          byte[] actual = Files.readAllBytes(path);
          boolean fits = join(expected).length <= MAX_SIZE;
          while (!fits && expected.size() > 1 && join(expected).length > actual.length) {
            expected.remove(0);
          }

          assertThat(Arrays.mismatch(actual, join(expected))).isEqualTo(-1);
          assertThat(actual.length).isLessThanOrEqualTo(MAX_SIZE);
        }
      }
    }
    assertThat(expected).hasSizeBetween(2, 20);
    assertThat(moves).hasPositiveValue();
    assertThat(folder).isDirectoryNotContaining("glob:**.part");
  }

  @Test
  void aCopyThatRunsOutOfMemoryLeavesNothingAfterTheLastChunkAndCanBeRepeated() throws IOException {
    Path path = folder.resolve("ring.jfr");
    AtomicLong failsAtFileSize = new AtomicLong(Long.MAX_VALUE);
    Map<Long, List<Encoding>> failing =
        new HashMap<>(ALLOWED) {
          @Override
          public List<Encoding> get(Object type) {
            if (path.toFile().length() >= failsAtFileSize.get()) {
              throw new OutOfMemoryError();
            }
            return super.get(type);
          }
        };
    SecretRedactor failingRedactor = new SecretRedactor(MadeUpChunk.REMOVED, -1, failing, 20);
    MadeUpChunk chunk = new MadeUpChunk(random).grow(1_000);
    try (RingFile ring = new RingFile(new TargetFile(path, 1), MAX_SIZE, failingRedactor)) {
      extend(ring, chunk.source());
      byte[] before = chunk.copy();
      chunk.grow(400_000);

      failsAtFileSize.set(before.length + 1);
      assertThatThrownBy(() -> extend(ring, chunk.source())).isInstanceOf(OutOfMemoryError.class);
      assertThat(Arrays.mismatch(Files.readAllBytes(path), before)).isEqualTo(-1);

      failsAtFileSize.set(Long.MAX_VALUE);
      extend(ring, chunk.source());
      assertThat(Arrays.mismatch(Files.readAllBytes(path), chunk.copy())).isEqualTo(-1);
    }
  }

  @Test
  void aDropOfOldChunksThatRunsOutOfMemoryCanBeRepeated() throws IOException {
    Path path = folder.resolve("ring.jfr");
    AtomicInteger moves = new AtomicInteger();
    RingFile.Mover failsOnce =
        (from, to) -> {
          if (moves.incrementAndGet() == 1) {
            throw new OutOfMemoryError();
          }
          RingFile.ATOMIC_MOVE.move(from, to);
        };
    List<MadeUpChunk> chunks =
        Stream.of(450_000, 350_000, 300_000).map(n -> new MadeUpChunk(random).grow(n)).toList();
    try (RingFile ring = new RingFile(new TargetFile(path, 1), MAX_SIZE, redactor, failsOnce)) {
      for (MadeUpChunk chunk : chunks.subList(0, 2)) {
        extend(ring, chunk.source());
        ring.startChunk();
      }
      byte[] last = chunks.get(2).source();
      assertThatThrownBy(() -> extend(ring, last)).isInstanceOf(OutOfMemoryError.class);
      assertThat(folder).isDirectoryNotContaining("glob:**.part");
      extend(ring, last);
    }

    byte[] expected = MadeUpChunk.join(chunks.get(1).copy(), chunks.get(2).copy());
    assertThat(Arrays.mismatch(Files.readAllBytes(path), expected)).isEqualTo(-1);
  }

  @Test
  void aFileWhoseFolderWasDeletedIsWrittenAgainInFull() throws IOException {
    Path path = folder.resolve("build/ring.jfr");
    MadeUpChunk chunk = new MadeUpChunk(random).grow(100_000);
    try (RingFile ring = new RingFile(new TargetFile(path, 1), MAX_SIZE, redactor)) {
      extend(ring, chunk.source());
      Files.delete(path);
      Files.delete(path.getParent());
      ring.restoreIfDeleted();
      extend(ring, chunk.grow(1_000).source());
    }

    assertThat(path).hasBinaryContent(chunk.copy());
  }

  @Test
  void aDamagedChunkIsCopiedOrRefusedAndNeverSpoilsThoseBeforeIt() throws IOException {
    Path path = folder.resolve("ring.jfr");
    MadeUpChunk good = new MadeUpChunk(random).grow(500);
    int refused = 0;
    for (int round = 0; round < 1_500; round++) {
      byte[] damaged = damage(new MadeUpChunk(random).grow(random.nextInt(600)).source());
      try (RingFile ring = new RingFile(new TargetFile(path, 1), Long.MAX_VALUE, redactor)) {
        extend(ring, good.source());
        ring.startChunk();
        extend(ring, damaged);

        assertThat(Files.readAllBytes(path)).startsWith(good.copy());
      } catch (IOException damage) {
        refused++;
        assertThat(path).hasBinaryContent(good.copy());
      }
    }
    assertThat(refused).isBetween(300, 1_400);
  }

  @Test
  void aPooledStringStaysOnlyIfAnAllowedEventUsesIt() throws IOException {
    // A pool of two strings, as characters; a foreign event uses the first, and ours the second.
    byte[] pool = {22, 1, 0, 0, 0, 0, 1, 20, 2, 7, 4, 2, 'p', -23, 1, 8, 4, 4, 'f', 'i', 's', 'h'};
    byte[] event = {12, MadeUpChunk.FOREIGN, 5, 0, 0, 3, 3, 'd', 'i', 'r', 2, 7, 5, 100, 5, 2, 8};
    byte[] both = MadeUpChunk.join(new byte[Chunk.HEADER_SIZE], pool, event);
    SecretRedactor pooling =
        new SecretRedactor(3, -1, Map.of(100L, List.of(Encoding.VARINT, Encoding.STRING)), 20);

    int afterPool = Chunk.HEADER_SIZE + pool.length;
    for (int flushedAt : List.of(afterPool, both.length)) {
      assertThat(redact(pooling, both, flushedAt))
          .containsSequence(7, 4, 2, '*', '*' - 128, 0, 8, 4, 4, 'f', 'i', 's', 'h')
          .endsWith(12, 3, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 5, 100, 5, 2, 8);
    }
    for (int round = 0; round < 1_000; round++) {
      byte[] damaged = both.clone();
      damaged[Chunk.HEADER_SIZE + random.nextInt(pool.length + event.length)] =
          (byte) random.nextInt();
      try {
        assertThat(redact(pooling, damaged, damaged.length)).hasSize(pool.length + event.length);
      } catch (IOException refused) {
        assertThat(refused).hasMessageContaining("damaged");
      }
    }
  }

  /** Copies the chunk in two steps, as if JFR had flushed at that offset. */
  private byte[] redact(SecretRedactor with, byte[] chunk, int flushedAt) throws IOException {
    Path copy = Files.write(folder.resolve("copy"), new byte[0]);
    try (FileChannel in = FileChannel.open(Files.write(folder.resolve("chunk"), chunk));
        FileChannel out = FileChannel.open(copy, StandardOpenOption.WRITE)) {
      with.copy(in, Chunk.HEADER_SIZE, flushedAt, out);
      with.copy(in, flushedAt, chunk.length, out);
    }
    return Files.readAllBytes(copy);
  }

  private byte[] damage(byte[] bytes) {
    for (int i = random.nextInt(12); i >= 0; i--) {
      bytes[random.nextInt(bytes.length)] = (byte) (random.nextBoolean() ? random.nextInt() : -1);
    }
    return random.nextInt(5) == 0 ? Arrays.copyOf(bytes, random.nextInt(bytes.length)) : bytes;
  }

  /** Returns whether the header could be read. */
  private boolean extend(RingFile ring, byte[] bytes) throws IOException {
    try (FileChannel source = FileChannel.open(Files.write(folder.resolve("chunk"), bytes))) {
      Chunk chunk = Chunk.read(source);
      if (chunk != null) {
        ring.extend(source, chunk);
      }
      return chunk != null;
    }
  }

  private static byte[] join(List<byte[]> chunks) {
    return MadeUpChunk.join(chunks.toArray(byte[][]::new));
  }
}
