package dev.lifeguard.reports.html;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Splits the sentences of one card into plain text, code and terms. A recording has only plain
 * text, so code is told by its shape or by being a name that the card knows.
 */
final class Prose {
  private static final String SHAPE_OF_CODE =
      String.join(
          "|",
          "-XX:[\\w+=-]++",
          "[a-z]++=[\\w.]*\\w",
          // World.hit(World.java:64), World.java:64, position.x, Pool<Bullet>, size()
          "[A-Za-z_$][\\w$]*+(?:\\.[A-Za-z_$<][\\w$>]*+|<[\\w$.]++>|\\([\\w$.:]*+\\)|\\[]){1,20}+(?::\\d++)?",
          // The class in "4 Texture (Hud.java:8)"
          "(?<=\\d )[A-Z]\\w++(?= \\()",
          // GlyphLayout and maxIdle, but neither kB nor libGDX
          "[A-Za-z][a-z0-9]++[A-Z][a-z][\\w$]*+");

  /** A term is null for plain text and for code. */
  record Part(String text, boolean code, @Nullable Term term) {}

  private final Pattern code;
  private final Set<Term> unexplained = EnumSet.allOf(Term.class);

  Prose(@Nullable String... names) {
    String known =
        Stream.of(names)
            .filter(Objects::nonNull)
            .filter(name -> !name.isEmpty() && !name.equals("a"))
            .sorted(Comparator.comparingInt(name -> -name.length()))
            .map(name -> Pattern.quote(name) + "(?![\\w$(<-]|\\.[\\w<])|")
            .collect(Collectors.joining());
    code =
        Pattern.compile("`([^`]++)`|'(java [^']++)'|(?<![\\w$-])(" + known + SHAPE_OF_CODE + ")");
  }

  /** Only a term's first use in the card is marked. */
  List<Part> of(String text) {
    List<Part> parts = new ArrayList<>();
    Matcher match = code.matcher(text);
    int end = 0;
    while (match.find()) {
      addWords(text.substring(end, match.start()), parts);
      int group = match.group(1) != null ? 1 : match.group(2) != null ? 2 : 3;
      parts.add(new Part(match.group(group), true, null));
      end = match.end();
    }
    addWords(text.substring(end), parts);
    return parts;
  }

  /** As {@link #of}, with a capital letter unless it starts with code. */
  List<Part> sentence(String text) {
    return of(code.matcher(text).lookingAt() ? text : capitalised(text));
  }

  static String capitalised(String text) {
    return text.isEmpty() ? text : Character.toUpperCase(text.charAt(0)) + text.substring(1);
  }

  private void addWords(String text, List<Part> parts) {
    for (Term term : EnumSet.copyOf(unexplained)) {
      Matcher match = term.words().matcher(text);
      if (match.find()) {
        unexplained.remove(term);
        addWords(text.substring(0, match.start()), parts);
        parts.add(new Part(match.group(), false, term));
        addWords(text.substring(match.end()), parts);
        return;
      }
    }
    if (!text.isEmpty()) {
      parts.add(new Part(text, false, null));
    }
  }
}
