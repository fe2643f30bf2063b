package dev.lifeguard.agent.record.file;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;

/**
 * Holds back disk space for JFR's last chunk. JFR aborts the JVM when it cannot write a chunk, and
 * even stopping it writes one. So we stop well before its disk is full, and in case something else
 * fills the disk all at once, we delete this temporary file first.
 */
public final class DiskSpaceReserve {
  private static final long MIN_FREE_BYTES = 32 << 20;
  private static final int BYTES = 2 << 20;

  private final FileChannel file;

  public DiskSpaceReserve(File folder) throws IOException {
    requireSpace(folder);
    String name = "lifeguard-" + ProcessHandle.current().pid() + '-' + System.nanoTime();
    file = FileChannel.open(new File(folder, name).toPath(), CREATE_NEW, WRITE, DELETE_ON_CLOSE);
    try {
      ByteBuffer zeros = ByteBuffer.allocate(1 << 16);
      while (file.position() < BYTES) {
        file.write(zeros.clear());
      }
      // A limit on the size of files, which only Unix has, shows in no other way.
      if (File.separatorChar == '/') {
        file.write(ByteBuffer.allocate(1), MIN_FREE_BYTES);
        file.truncate(BYTES);
      }
    } catch (IOException e) {
      file.close();
      throw new IOException(noRoomIn(folder) + " (" + e.getMessage() + ')', e);
    }
  }

  public static void requireSpace(File folder) throws IOException {
    if (!folder.canWrite() || folder.getUsableSpace() < MIN_FREE_BYTES) {
      throw new IOException(noRoomIn(folder));
    }
  }

  public void release() {
    try {
      file.close();
    } catch (IOException unimportant) {
      // It holds nothing, and goes when the process does.
    }
  }

  private static String noRoomIn(File folder) {
    return "the folder for JFR's temporary files, " + folder + ", is full or cannot be written";
  }
}
