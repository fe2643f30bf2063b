package dev.lifeguard.agent.text;

import dev.lifeguard.agent.text.terminal.ControlCharacters;
import org.objectweb.asm.Type;

/** Formats a game's names and our numbers for messages. */
public final class Text {
  private Text() {}

  /** A game's string as it may be printed or recorded. */
  public static String plain(String text) {
    return ControlCharacters.escape(text);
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
}
