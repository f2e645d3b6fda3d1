package dev.assay.family.registers;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.commons.rng.UniformRandomProvider;

/** Names for registers. A harder task draws on fewer words, so its names look more alike. */
final class Names {
  private static final List<String> COLOURS =
      List.of(
          "red", "blue", "green", "black", "white", "brown", "pink", "gold", "silver", "purple",
          "orange", "yellow", "teal", "navy", "olive");
  private static final List<String> NOUNS =
      List.of(
          "fox", "owl", "drum", "kite", "lamp", "boat", "coin", "door", "fern", "harp", "jar",
          "map", "nest", "pear", "rope", "sail", "tent", "vase", "wheel", "bell");

  private Names() {}

  /** Distinct names in random order. When the pairs run out they come round again, numbered. */
  static List<String> draw(int count, double difficulty, UniformRandomProvider draws) {
    List<String> nouns = some(NOUNS, difficulty, draws);
    List<String> pairs = new ArrayList<>();
    for (String colour : some(COLOURS, difficulty, draws)) {
      nouns.forEach(noun -> pairs.add(colour + "_" + noun));
    }
    List<String> names = sample(pairs, Math.min(count, pairs.size()), draws);
    for (int i = names.size(); i < count; i++) {
      names.add(names.get(i % pairs.size()) + "_" + (i / pairs.size() + 1));
    }
    return names;
  }

  /** Some of the names, without repeats and in random order. */
  static List<String> sample(List<String> names, int count, UniformRandomProvider draws) {
    List<String> pool = new ArrayList<>(names);
    for (int i = 0; i < count; i++) {
      Collections.swap(pool, i, draws.nextInt(i, pool.size()));
    }
    return new ArrayList<>(pool.subList(0, count));
  }

  private static List<String> some(
      List<String> words, double difficulty, UniformRandomProvider draws) {
    return sample(
        words, Math.max(2, (int) Math.rint(words.size() * (1 - 0.75 * difficulty))), draws);
  }
}
