package com.example.strict;

import static com.example.strict.Sink.keep;

import com.badlogic.gdx.utils.Pool;
import com.example.kit.MakerPool;
import java.util.ArrayList;
import java.util.List;

/** Stale reads about which a finding could say too little, or too much. */
public final class StaleWording {
  private StaleWording() {}

  public static final class Caption {
    List<String> words = new ArrayList<>();

    void show(List<String> text) {
      keep(words);
      words = text;
    }
  }

  public static final class Box {
    int left;
    int right;

    void place(int x) {
      layOut();
      left = x;
      layOut();
    }

    private void layOut() {
      right = left + 10;
    }
  }

  public static void main(String[] args) {
    Pool<Caption> captions = new MakerPool<>(Caption::new);
    Pool<Box> boxes = new MakerPool<>(Box::new);
    for (int i = 1; i < 4; i++) {
      Caption caption = captions.obtain();
      caption.show(new ArrayList<>(List.of("word")));
      captions.free(caption);
      Box box = boxes.obtain();
      box.place(i);
      keep(box.right);
      boxes.free(box);
    }
  }
}
