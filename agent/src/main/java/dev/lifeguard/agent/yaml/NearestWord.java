package dev.lifeguard.agent.yaml;

import java.util.List;
import java.util.Locale;

/** Finds the word that a mistyped one was meant to be. */
public final class NearestWord {
  private NearestWord() {}

  /** The valid word that is the fewest edits away; of equally near ones, the first. */
  public static String to(String typed, List<String> valid) {
    String nearest = valid.get(0);
    int least = Integer.MAX_VALUE;
    for (String word : valid) {
      int edits = edits(typed.toLowerCase(Locale.ROOT), word.toLowerCase(Locale.ROOT));
      if (edits < least) {
        least = edits;
        nearest = word;
      }
    }
    return nearest;
  }

  private static int edits(String from, String to) {
    int[] row = new int[to.length() + 1];
    for (int j = 0; j < row.length; j++) {
      row[j] = j;
    }
    for (int i = 0; i < from.length(); i++) {
      int diagonal = row[0]++;
      for (int j = 1; j < row.length; j++) {
        int replaced = diagonal + (from.charAt(i) == to.charAt(j - 1) ? 0 : 1);
        diagonal = row[j];
        row[j] = Math.min(replaced, Math.min(row[j], row[j - 1]) + 1);
      }
    }
    return row[to.length()];
  }
}
