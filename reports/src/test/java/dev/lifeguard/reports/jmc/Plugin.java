package dev.lifeguard.reports.jmc;

import dev.lifeguard.reports.fixtures.Jvm;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import net.jpountz.lz4.LZ4Factory;
import org.openjdk.jmc.common.item.IItem;
import org.openjdk.jmc.flightrecorder.JfrLoaderToolkit;
import org.openjdk.jmc.flightrecorder.rules.IRule;
import org.owasp.encoder.Encode;

/** The shipped plug-in, and the Mission Control bundles that it runs beside. */
final class Plugin {
  static final Path JAR = Path.of("target", "lifeguard-jmc.jar").toAbsolutePath();
  static final List<Path> MISSION_CONTROL =
      Stream.of(Encode.class, LZ4Factory.class, IItem.class, JfrLoaderToolkit.class, IRule.class)
          .map(Jvm::home)
          .toList();

  private Plugin() {}

  static String classPath() {
    return Jvm.classPath(Stream.concat(MISSION_CONTROL.stream(), Stream.of(JAR)).toList());
  }
}
