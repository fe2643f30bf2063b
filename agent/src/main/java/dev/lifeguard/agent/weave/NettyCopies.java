package dev.lifeguard.agent.weave;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.lifeguard.agent.catalog.Catalog;
import dev.lifeguard.agent.describe.Library;
import dev.lifeguard.agent.describe.Netty;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.objectweb.asm.ClassReader;

/**
 * Adds the description of Netty's buffers to the catalog when a class first refers to Netty, under
 * its own package or shaded into another. A game without Netty pays only for this search.
 */
final class NettyCopies {
  private static final int CLASS_TAG = 7;

  /**
   * Each follows Netty's root package in the names of some classes that a user of buffers needs.
   */
  private static final List<String> MARKERS =
      List.of("/buffer/", "/channel/", "/handler/", "/util/Re", "/util/internal/Obj");

  private static final byte[][] MARKER_BYTES = new byte[MARKERS.size()][];

  static {
    for (int i = 0; i < MARKER_BYTES.length; i++) {
      MARKER_BYTES[i] = MARKERS.get(i).getBytes(US_ASCII);
    }
  }

  private final Catalog catalog;
  private final Set<String> roots = ConcurrentHashMap.newKeySet();

  NettyCopies(Catalog catalog) {
    this.catalog = catalog;
  }

  void findIn(ClassReader reader, ClassFiles files) {
    for (int index = 1; index < reader.getItemCount(); index++) {
      int item = reader.getItem(index);
      if (item == 0 || reader.readByte(item - 1) != CLASS_TAG) {
        continue;
      }
      int utf8 = reader.getItem(reader.readUnsignedShort(item));
      if (hasMarker(reader, utf8 + 2, utf8 + 2 + reader.readUnsignedShort(utf8))) {
        String name = reader.readUTF8(item, new char[reader.getMaxStringLength()]);
        for (String marker : MARKERS) {
          for (int at = name.indexOf(marker); at >= 0; at = name.indexOf(marker, at + 1)) {
            addIfNetty(name.substring(0, at + 1), files);
          }
        }
      }
    }
  }

  private void addIfNetty(String root, ClassFiles files) {
    if (ClassFiles.isJdk(root) || roots.contains(root)) {
      return;
    }
    String dotted = root.replace('/', '.');
    if (dotted.equals(Netty.ROOT) || files.exists(root + Netty.COUNTED_BUFFER.replace('.', '/'))) {
      Library library = Netty.library(dotted);
      catalog.sites().ownership.addSupported(dotted);
      catalog.pools().add(library, library.pools());
      catalog.pools().add(library, List.of(Netty.buffers(dotted)));
      roots.add(root);
    }
  }

  /** It reads the bytes, since decoding every name would slow the loading of every class. */
  private static boolean hasMarker(ClassReader reader, int start, int end) {
    for (int at = start; at < end; at++) {
      for (int i = 0; reader.readByte(at) == '/' && i < MARKER_BYTES.length; i++) {
        byte[] marker = MARKER_BYTES[i];
        int same = 1;
        while (same < marker.length
            && at + same < end
            && reader.readByte(at + same) == marker[same]) {
          same++;
        }
        if (same == marker.length) {
          return true;
        }
      }
    }
    return false;
  }
}
