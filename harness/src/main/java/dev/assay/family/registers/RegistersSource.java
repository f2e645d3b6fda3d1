package dev.assay.family.registers;

import dev.assay.digest.Draws;
import dev.assay.family.spi.Example;
import dev.assay.family.spi.Generation;
import dev.assay.family.spi.Grade;
import dev.assay.family.spi.TaskSource;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;

/** A set of registers tasks, and their grader. */
record RegistersSource(int count, int pilot, Range turns, Range difficulty) implements TaskSource {
  private static final String LABEL = "difficulty";

  /** It holds no values, so it stays true however late in a conversation it is shown again. */
  private static final String BRIEFING =
      """
      You are keeping track of named registers, each of which holds an integer that may be \
      negative. Each turn lists changes and then asks about some registers. Apply the changes in \
      order; they carry over to later turns. Answer each question on a line of its own, in this form:
      VALUE <name> = <integer>\
      """;

  @Override
  public void generate(Generation request, Consumer<Example> tasks) {
    String prefix = request.pilot() ? "pilot-" : "";
    int wanted = request.pilot() ? pilot : count;
    for (int i = 0; i < wanted; i++) {
      tasks.accept(task(request.seed(), String.format(Locale.ROOT, "%s%03d", prefix, i)));
    }
  }

  private Example task(long seed, String id) {
    double share = Draws.of(seed, id, "difficulty").nextDouble();
    double d = difficulty.min() + share * (difficulty.max() - difficulty.min());
    int horizon = Draws.of(seed, id, "horizon").nextInt((int) turns.min(), (int) turns.max() + 1);
    Script script = new Script(d, Draws.of(seed, id, "names"), Draws.of(seed, id, "turns"));
    String third = d < 1.0 / 3 ? "easy" : d < 2.0 / 3 ? "medium" : "hard";
    return new Example(id, BRIEFING, script.turns(horizon), null, Map.of(LABEL, third));
  }

  @Override
  public Grade grade(String key, String reply) {
    return Key.parse(key).grade(reply);
  }

  @Override
  public List<String> labels() {
    return List.of(LABEL);
  }

  @Override
  public List<String> errorKinds() {
    return List.of(Key.MISSING, Key.WRONG);
  }
}
