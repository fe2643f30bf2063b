package dev.lifeguard.agent;

import dev.lifeguard.agent.jdk.JdkInternal;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import org.jspecify.annotations.Nullable;

/**
 * Recovers options that are not ASCII. The JVM decodes an agent's options as modified UTF-8,
 * whatever the platform's encoding, which garbles emoji everywhere and most letters on Windows.
 */
final class OptionsEncoding {
  /** The {@code attach} command sends options that are not ASCII in this form, as UTF-8. */
  private static final String BASE64 = "base64:";

  private static final String FLAG = "-javaagent:";

  private OptionsEncoding() {}

  static @Nullable String decode(@Nullable String text, boolean attached) {
    if (text != null && attached && text.startsWith(BASE64)) {
      byte[] bytes = Base64.getDecoder().decode(text.substring(BASE64.length()));
      return new String(bytes, StandardCharsets.UTF_8);
    }
    // The JVM's list of its own arguments is decoded with the platform's encoding.
    return text != null
            && !attached
            && asciiPrefix(text).length() < text.length()
            && JdkInternal.JVM_ARGUMENTS.invoke(null) instanceof String[] arguments
        ? findOriginal(text, arguments)
        : text;
  }

  /** The options of the first {@code -javaagent} that agrees with them as far as they are ASCII. */
  static String findOriginal(String garbled, String[] jvmArguments) {
    String prefix = asciiPrefix(garbled);
    for (String argument : jvmArguments) {
      String options = argument.substring(argument.indexOf('=') + 1);
      if (argument.startsWith(FLAG)
          && options.length() > prefix.length()
          && asciiPrefix(options).equals(prefix)
          && options.indexOf('\uFFFD') < 0) {
        return options;
      }
    }
    return garbled;
  }

  private static String asciiPrefix(String text) {
    int end = 0;
    while (end < text.length() && text.charAt(end) < 0x80) {
      end++;
    }
    return text.substring(0, end);
  }
}
