package dev.lifeguard.reports.jfr;

import dev.lifeguard.reports.reading.Recording;
import dev.lifeguard.reports.reading.UnreadableRecording;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** Reads a recording chunk by chunk, as far as it can be read. */
public final class JfrFile {
  private static final String TRUNCATED = "is truncated";

  private final FileWindow file;
  private final String source;
  private final Recording recording;
  private Map<Long, Type> types = Map.of();

  private JfrFile(FileWindow file, String source) {
    this.file = file;
    this.source = source;
    this.recording = new Recording(source);
  }

  /** Reads a file, which may still be growing. */
  public static Recording read(Path path) throws UnreadableRecording {
    String source = path.toString();
    if (!Files.isRegularFile(path)) {
      throw new UnreadableRecording(
          source, Files.exists(path) ? "is not a regular file." : "does not exist.");
    }
    try (FileChannel channel = FileChannel.open(path)) {
      if (channel.size() == 0) {
        throw new UnreadableRecording(source, "is empty.");
      }
      if (!isRecording(path)) {
        throw new UnreadableRecording(source, "is not a flight recording (a .jfr file).");
      }
      return new JfrFile(new FileWindow(channel), source).readChunks();
    } catch (AccessDeniedException denied) {
      throw new UnreadableRecording(source, "cannot be read: permission denied.");
    } catch (IOException failure) {
      throw new UnreadableRecording(source, "cannot be read: " + failure.getMessage() + ".");
    }
  }

  /** Whether a regular file starts as a flight recording does. */
  public static boolean isRecording(Path path) throws IOException {
    try (InputStream in = Files.newInputStream(path)) {
      byte[] start = in.readNBytes(Integer.BYTES);
      return start.length == Integer.BYTES && ByteBuffer.wrap(start).getInt() == ChunkHeader.MAGIC;
    }
  }

  private Recording readChunks() throws IOException, UnreadableRecording {
    for (long start = 0; start < file.length(); ) {
      long end = readChunk(start);
      // A file that is being written has bytes after its last chunk that the header does not count
      // yet. They are only a loss if another chunk follows them.
      start = nextChunk(end);
      if (start != end && start < file.length()) {
        recording.damaged("is damaged (there are stray bytes between its chunks)");
      }
    }
    return recording;
  }

  /** Where the next chunk starts, or the file's length. */
  private long nextChunk(long expected) throws IOException {
    long candidate = file.findMagic(expected);
    while (candidate != expected && candidate < file.length() && !startsWholeChunk(candidate)) {
      candidate = file.findMagic(candidate + 1);
    }
    return candidate;
  }

  /** Each flush puts a copy of the header among the events, so a header alone proves nothing. */
  private boolean startsWholeChunk(long start) throws IOException {
    long left = file.length() - start;
    if (left < ChunkHeader.SIZE) {
      return false;
    }
    ChunkHeader header = ChunkHeader.of(start, file.read(start, ChunkHeader.SIZE));
    try {
      return header.isValid()
          && header.size() <= left
          && header.holds(header.metadataOffset())
          && header.holds(header.constantsOffset())
          && file.event(start + header.metadataOffset(), start + header.size()) == Metadata.TYPE_ID
          && file.event(start + header.constantsOffset(), start + header.size())
              == Chunk.CONSTANTS_TYPE_ID;
    } catch (CorruptRecordingException notAnEvent) {
      return false;
    }
  }

  /** Returns where the chunk ends. */
  private long readChunk(long start) throws IOException, UnreadableRecording {
    if (!file.has(start, ChunkHeader.SIZE)) {
      recording.damaged(TRUNCATED);
      return file.length();
    }
    ChunkHeader header = ChunkHeader.of(start, file.read(start, ChunkHeader.SIZE));
    if (start == 0 && header.majorVersion() != ChunkHeader.MAJOR_VERSION) {
      throw new UnreadableRecording(
          source,
          "is in version "
              + header.majorVersion()
              + " of the flight recording format; this Lifeguard reads version "
              + ChunkHeader.MAJOR_VERSION
              + ".");
    }
    if (!header.isValid()) {
      recording.damaged("is damaged (a chunk's header is not valid)");
      return start + ChunkHeader.SIZE;
    }
    if (header.size() == ChunkHeader.SIZE) {
      return start + ChunkHeader.SIZE; // Begun, and not flushed yet.
    }
    if (!file.has(start, header.size())) {
      recording.damaged(TRUNCATED);
    }
    long end = start + Math.min(header.size(), file.length() - start);
    Chunk chunk = new Chunk(file, header, end, types);
    types = chunk.types();
    recording.add(chunk);
    if (chunk.damage() != null) {
      recording.damaged("is damaged (" + chunk.damage() + ")");
    }
    return end;
  }
}
