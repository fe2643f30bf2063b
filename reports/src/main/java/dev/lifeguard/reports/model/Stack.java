package dev.lifeguard.reports.model;

import java.util.ArrayList;
import java.util.List;

/** A call stack, innermost frame first. It is empty if none was recorded. */
public record Stack(List<Frame> frames) {

  public static final Stack NONE = new Stack(List.of());

  /** A frame in Java's usual form, and whether it is the game's own code. */
  public record Frame(String text, boolean game) {}

  /** Neighbouring frames that are all the game's, or all others' and so can be folded away. */
  public record Stretch(boolean game, List<String> frames) {}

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
