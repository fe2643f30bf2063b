package dev.lifeguard.agent.text.terminal;

/** Makes a game's strings safe to print. */
public final class ControlCharacters {
  private ControlCharacters() {}

  /**
   * Writes each character that could break a line, move a terminal's cursor or reorder its text as
   * a Java Unicode escape. Allocates nothing if there is none.
   */
  public static String escape(String text) {
    StringBuilder escaped = null;
    for (int i = 0; i < text.length(); i++) {
      char next = text.charAt(i);
      if ((next < ' ' || next > '~') && isInvisible(next)) {
        escaped = escaped == null ? new StringBuilder().append(text, 0, i) : escaped;
        escaped.append("\\u").append(Integer.toHexString(0x10000 | next), 1, 5);
      } else if (escaped != null) {
        escaped.append(next);
      }
    }
    return escaped == null ? text : escaped.toString();
  }

  private static boolean isInvisible(char character) {
    int type = Character.getType(character);
    return type == Character.CONTROL
        || type == Character.FORMAT
        || type == Character.LINE_SEPARATOR
        || type == Character.PARAGRAPH_SEPARATOR;
  }
}
