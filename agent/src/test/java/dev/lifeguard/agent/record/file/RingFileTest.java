package dev.lifeguard.agent.record.file;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class RingFileTest {
  private static final int MAX_SIZE = 1 << 20;

  private final SecretRedactor redactor =
      new SecretRedactor(MadeUpChunk.REMOVED, new long[] {MadeUpChunk.SECRETIVE}, Map.of(), 20);
  private final Random random = new Random(7);

  @TempDir Path folder;

  @Test
  void afterEachStepItHoldsTheLatestChunksWholeAndScrubbed() throws IOException {
    Path path = folder.resolve("ring.jfr");
    List<byte[]> expected = new ArrayList<>();
    try (RingFile ring = new RingFile(new TargetFile(path, 1), MAX_SIZE, redactor)) {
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
    assertThat(folder).isDirectoryNotContaining("glob:**.part");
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
  void aPooledTextIsBlankedOnlyIfASecretiveEventUsesIt() throws IOException {
    // A pool of two strings, as characters, and then an event that uses the first.
    byte[] pool = {22, 1, 0, 0, 0, 0, 1, 20, 2, 7, 4, 2, 'p', -23, 1, 8, 4, 4, 'f', 'i', 's', 'h'};
    byte[] event = {12, MadeUpChunk.SECRETIVE, 5, 0, 0, 3, 3, 'd', 'i', 'r', 2, 7};
    byte[] both = MadeUpChunk.join(new byte[Chunk.HEADER_SIZE], pool, event);
    SecretRedactor pooling =
        new SecretRedactor(
            3, new long[] {MadeUpChunk.SECRETIVE}, Map.of((long) MadeUpChunk.SECRETIVE, 3), 20);

    assertThat(scrub(pooling, both))
        .containsSequence(7, 4, 2, '*', '*' - 128, 0, 8, 4, 4, 'f', 'i', 's', 'h')
        .endsWith(12, 3, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0);
    for (int round = 0; round < 1_000; round++) {
      byte[] damaged = both.clone();
      damaged[Chunk.HEADER_SIZE + random.nextInt(pool.length + event.length)] =
          (byte) random.nextInt();
      try {
        assertThat(scrub(pooling, damaged)).hasSize(pool.length + event.length);
      } catch (IOException refused) {
        assertThat(refused).hasMessageContaining("damaged");
      }
    }
  }

  private byte[] scrub(SecretRedactor with, byte[] chunk) throws IOException {
    Path copy = Files.write(folder.resolve("copy"), new byte[0]);
    try (FileChannel in = FileChannel.open(Files.write(folder.resolve("chunk"), chunk));
        FileChannel out = FileChannel.open(copy, StandardOpenOption.WRITE)) {
      with.copy(in, Chunk.HEADER_SIZE, chunk.length, out);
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
