package dev.assay.signal;

import dev.assay.outcome.Trace;
import dev.assay.signal.spi.Reading;
import dev.assay.signal.spi.Signal;
import dev.assay.signal.spi.Turn;
import dev.assay.study.Columns;
import dev.assay.study.estimate.Estimate;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Summarizes when one signal fired on one trajectory and when the first error came. Only the turns
 * before the first reset count.
 *
 * @param firstFiring the turn on which the signal first fired
 * @param firstError the first incorrect turn
 * @param peak the highest score up to and including that turn; minus infinity when there is none
 * @param evaluated whether it gave a score on any turn
 */
public record Alarm(
    @Nullable Integer firstFiring, @Nullable Integer firstError, double peak, boolean evaluated) {
  /** Replays a signal. The result is empty when the trajectory is missing for it. */
  public static Optional<Alarm> replay(Signal signal, Trace trace) {
    if (trace.error() != null) {
      return Optional.empty();
    }
    boolean notesResets =
        IntStream.range(0, trace.turns().length)
            .anyMatch(i -> !Double.isNaN(trace.value(Columns.RESET, i)));
    Set<String> measures = signal.measures();
    Signal.Watch watch = signal.start();
    Integer firstFiring = null;
    Integer firstError = null;
    double peak = Double.NEGATIVE_INFINITY;
    boolean hadInput = false;
    boolean evaluated = false;
    for (int i = 0; i < trace.turns().length; i++) {
      double reset = notesResets ? trace.value(Columns.RESET, i) : 0;
      if (reset > 0) {
        break;
      }
      double correct = trace.value(Columns.GRADED, i) == 0 ? 1 : trace.value(Columns.CORRECT, i);
      if (Double.isNaN(reset) || Double.isNaN(correct)) {
        return Optional.empty();
      }
      Reading reading = watch.after(new Shown(trace, i, measures, signal.readsEnd()));
      hadInput |= reading.hadInput();
      evaluated |= !Double.isNaN(reading.score());
      if (firstFiring == null && reading.fired()) {
        firstFiring = trace.turns()[i];
      }
      if (firstError == null && reading.score() > peak) {
        peak = reading.score();
      }
      if (firstError == null && correct < 1 - Estimate.TOLERANCE) {
        firstError = trace.turns()[i];
      }
    }
    return hadInput
        ? Optional.of(new Alarm(firstFiring, firstError, peak, evaluated))
        : Optional.empty();
  }

  /** How many turns of warning it gave; empty unless it fired on or before a turn with an error. */
  public OptionalInt lead() {
    return firstFiring != null && firstError != null && firstFiring <= firstError
        ? OptionalInt.of(firstError - firstFiring)
        : OptionalInt.empty();
  }

  private record Shown(Trace trace, int index, Set<String> measures, boolean readsEnd)
      implements Turn {
    @Override
    public OptionalInt number() {
      int number = trace.turns()[index];
      return number == Trace.WHOLE ? OptionalInt.empty() : OptionalInt.of(number);
    }

    @Override
    public double value(String measure) {
      // Governance has seen only the declared measures, and another could be the grade.
      if (!measures.contains(measure)) {
        throw new IllegalArgumentException(
            "a signal read " + measure + ", which it does not declare");
      }
      return trace.value(measure, index);
    }

    @Override
    public Optional<String> text(String name) {
      return Optional.ofNullable(trace.text(name, index));
    }

    @Override
    public boolean isLast() {
      return readsEnd ? index == trace.turns().length - 1 : Turn.super.isLast();
    }
  }
}
