package dev.lifeguard.agent.text;

import java.util.Locale;
import org.objectweb.asm.Type;

/** Makes the game's names and our numbers fit to print. */
public final class Text {
  private Text() {}

  /** Spells out whatever could break a line, move a terminal's cursor or reorder its text. */
  public static String plain(String text) {
    StringBuilder escaped = null;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      boolean unsafe = (c < ' ' || c > '~') && isInvisible(c);
      if (unsafe && escaped == null) {
        escaped = new StringBuilder(text.substring(0, i));
      }
      if (escaped != null) {
        escaped.append(unsafe ? String.format(Locale.ROOT, "\\u%04x", (int) c) : c);
      }
    }
    return escaped == null ? text : escaped.toString();
  }

  /** {@code Cell} for {@code a.b.Table$Cell}, and {@code int[]} for {@code [I}. */
  public static String simpleName(String binaryName) {
    if (binaryName.startsWith("[")) {
      return simpleName(Type.getType(binaryName).getClassName());
    }
    String name = binaryName.substring(binaryName.lastIndexOf('.') + 1);
    return isAnonymous(name) ? name : name.substring(name.lastIndexOf('$') + 1);
  }

  public static boolean isAnonymous(String binaryName) {
    int last = binaryName.lastIndexOf('$') + 1;
    return last > 0 && (last == binaryName.length() || Character.isDigit(binaryName.charAt(last)));
  }

  /** {@code a Bullet}, {@code an Enemy}. */
  public static String one(String noun) {
    return (!noun.isEmpty() && "AEIOaeio".indexOf(noun.charAt(0)) >= 0 ? "an " : "a ") + noun;
  }

  /** {@code 1 pool}, {@code 1,204 pools}. */
  public static String count(long number, String noun) {
    return number(number) + ' ' + noun + (number == 1 ? "" : "s");
  }

  /** Groups digits by hand, since a formatter would load locale data as the game exits. */
  public static String number(long number) {
    StringBuilder digits = new StringBuilder(Long.toString(number));
    for (int i = digits.length() - 3; i > 0; i -= 3) {
      digits.insert(i, ',');
    }
    return digits.toString();
  }

  private static boolean isInvisible(char c) {
    int type = Character.getType(c);
    return type == Character.CONTROL
        || type == Character.FORMAT
        || type == Character.LINE_SEPARATOR
        || type == Character.PARAGRAPH_SEPARATOR;
  }
}
