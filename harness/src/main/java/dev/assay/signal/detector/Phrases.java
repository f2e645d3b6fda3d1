package dev.assay.signal.detector;

import dev.assay.problem.Problem;
import dev.assay.signal.spi.Reading;
import dev.assay.signal.spi.Signal;
import dev.assay.signal.spi.SignalKind;
import dev.assay.spi.Settings;
import dev.assay.study.Columns;
import dev.assay.text.Patterns;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Implements the {@code phrases} signal, whose score is the number of given patterns that a reply
 * matches, ignoring case, summed over the latest turns.
 */
public final class Phrases implements SignalKind {
  private record Written(List<String> patterns, int atLeast, int window, boolean lastTurn) {}

  private record Search(List<Predicate<String>> patterns, Written written) implements Signal {
    @Override
    public Set<String> texts() {
      return Set.of(Columns.REPLY_TEXT);
    }

    @Override
    public boolean readsEnd() {
      return written.lastTurn;
    }

    @Override
    public Watch start() {
      Deque<Optional<Long>> matches = new ArrayDeque<>();
      return turn -> {
        matches.add(
            turn.text(Columns.REPLY_TEXT)
                .map(text -> patterns.stream().filter(pattern -> pattern.test(text)).count()));
        if (matches.size() > written.window) {
          matches.remove();
        }
        Optional<Long> sum = matches.stream().flatMap(Optional::stream).reduce(Long::sum);
        if (sum.isEmpty()) {
          return Reading.ABSENT;
        }
        return written.lastTurn && !turn.isLast()
            ? Reading.UNEVALUATED
            : Reading.of(sum.get().doubleValue(), written.atLeast);
      };
    }
  }

  @Override
  public String name() {
    return "phrases";
  }

  @Override
  public int revision() {
    return 1;
  }

  @Override
  public Optional<String> fault(Settings settings) {
    Written written = settings.as(Written.class);
    if (written.atLeast > written.patterns.size() * written.window) {
      return Optional.of(
          "'at_least' is more than the number of patterns times 'window', so it could never fire."
              + " Lower it.");
    }
    return written.patterns.stream()
        .flatMap(
            pattern ->
                Patterns.faultOf(pattern)
                    .map(fault -> "the pattern " + Problem.quote(pattern) + " " + fault)
                    .stream())
        .findFirst();
  }

  @Override
  public Signal configure(Settings settings, List<Signal> parts) {
    Written written = settings.as(Written.class);
    return new Search(
        written.patterns.stream()
            .map(pattern -> Patterns.compile(pattern, true))
            .<Predicate<String>>map(pattern -> text -> pattern.matcher(text).find())
            .toList(),
        written);
  }
}
