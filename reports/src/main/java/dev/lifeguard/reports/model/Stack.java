package dev.lifeguard.reports.model;

import java.util.ArrayList;
import java.util.List;

/** A call stack, innermost frame first. It is empty if none was recorded. */
public record Stack(List<Frame> frames) {

  public static final Stack NONE = new Stack(List.of());

  private static final int MAX_SHOWN_FRAMES = 8;

  /** A frame in Java's usual form, and whether it is the game's own code. */
  public record Frame(String text, boolean game) {}

  /** Neighbouring frames that are all the game's, or all others' and so can be folded away. */
  public record Stretch(boolean game, List<String> frames) {}

  /** A frame, or a line such as {@code ... 3 library frames} that stands for folded ones. */
  public record Row(String text, boolean folded) {}

  /** The game's top frames, with the others folded, unless there are only others. */
  public List<Row> folded() {
    List<Stretch> stretches = stretches();
    List<Row> rows = new ArrayList<>();
    int room = MAX_SHOWN_FRAMES;
    int left = frames.size();
    for (Stretch stretch : stretches) {
      int size = stretch.frames().size();
      if (stretch.game() || stretches.size() == 1) {
        int shown = Math.min(room, size);
        stretch.frames().subList(0, shown).forEach(frame -> rows.add(new Row(frame, false)));
        room -= shown;
        left -= shown;
      } else {
        left -= size;
        // The pool's own frames, above the game's call, say nothing new.
        if (!rows.isEmpty()) {
          rows.add(new Row("... " + Formats.count(size, "library frame"), true));
        }
      }
      if (room == 0 && left > 0) {
        rows.add(new Row("... " + Formats.count(left, "more frame"), true));
        break;
      }
    }
    return rows;
  }

  /** The frames, cut wherever the game's code meets other code. */
  public List<Stretch> stretches() {
    List<Stretch> stretches = new ArrayList<>();
    int start = 0;
    for (int end = 1; end <= frames.size(); end++) {
      boolean game = frames.get(start).game();
      if (end == frames.size() || frames.get(end).game() != game) {
        List<String> texts = frames.subList(start, end).stream().map(Frame::text).toList();
        stretches.add(new Stretch(game, texts));
        start = end;
      }
    }
    return List.copyOf(stretches);
  }
}
