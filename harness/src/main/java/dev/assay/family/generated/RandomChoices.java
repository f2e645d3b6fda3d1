package dev.assay.family.generated;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.rng.UniformRandomProvider;

/** Makes the random choices from which a task is generated, such as its names and questions. */
public record RandomChoices(UniformRandomProvider draws) {
  private static final List<Integer> JITTER = List.of(-1, 0, 0, 1);
  private static final List<Integer> QUESTIONS = List.of(1, 2, 2);

  public <T> T pick(List<T> options) {
    return options.get(draws.nextInt(options.size()));
  }

  public boolean chance(double probability) {
    return draws.nextDouble() < probability;
  }

  /**
   * Draws the number of changes in a turn, which is within one of the rounded target and at least
   * 1.
   */
  public int changes(double target) {
    return Math.max(1, (int) Math.rint(target) + pick(JITTER));
  }

  /** The one or two names that a turn asks about. */
  public List<String> asked(List<String> live) {
    return sample(live, pick(QUESTIONS));
  }

  /** Some of the options, without repeats and in random order. */
  public <T> List<T> sample(List<T> options, int count) {
    List<T> pool = new ArrayList<>(options);
    for (int i = 0; i < count; i++) {
      Collections.swap(pool, i, draws.nextInt(i, pool.size()));
    }
    return new ArrayList<>(pool.subList(0, count));
  }

  /** A harder task draws on fewer words, so its names look more alike. */
  public List<String> vocabulary(List<String> words, double difficulty) {
    return sample(words, Math.max(2, (int) Math.rint(words.size() * (1 - 0.75 * difficulty))));
  }

  /**
   * Returns distinct pairs of words in random order. When the pairs run out, they are reused with a
   * number added.
   */
  public List<String> names(
      List<String> firsts, List<String> seconds, int count, double difficulty) {
    List<String> endings = vocabulary(seconds, difficulty);
    List<String> starts = vocabulary(firsts, difficulty);
    int pairs = starts.size() * endings.size();
    List<String> names = new ArrayList<>();
    for (int pair : sample(IntStream.range(0, pairs).boxed().toList(), Math.min(count, pairs))) {
      names.add(starts.get(pair / endings.size()) + "_" + endings.get(pair % endings.size()));
    }
    for (int i = names.size(); i < count; i++) {
      names.add(names.get(i % pairs) + "_" + (i / pairs + 1));
    }
    return names;
  }
}
