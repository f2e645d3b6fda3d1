package dev.assay.signal;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.io.json.Json;
import dev.assay.problem.Problem;
import dev.assay.problem.Suggestions;
import dev.assay.signal.spi.Signal;
import dev.assay.signal.spi.SignalKind;
import dev.assay.study.Choice;
import dev.assay.study.Hypothesis;
import dev.assay.study.Prereg;
import dev.assay.study.Spec;
import dev.assay.study.estimate.Term;
import dev.assay.study.schema.Components;
import dev.assay.study.schema.Revisions;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Builds the signals that a spec declares. */
public final class Signals {
  private Signals() {}

  /** A declared signal that has no {@link #fault}. */
  public static Signal named(Spec spec, String name) {
    Choice choice = requireNonNull(spec.signals().get(name), name);
    List<Signal> parts = parts(choice).stream().map(part -> named(spec, part)).toList();
    Signal signal = kind(choice).configure(choice.settings(), parts);
    return parts.stream().anyMatch(Signal::readsEnd) ? new ReadingEnd(signal) : signal;
  }

  /** Declares that a signal reads the end because a part does, so that no kind of signal has to. */
  private record ReadingEnd(Signal whole) implements Signal {
    @Override
    public Set<String> measures() {
      return whole.measures();
    }

    @Override
    public Set<String> texts() {
      return whole.texts();
    }

    @Override
    public boolean readsEnd() {
      return true;
    }

    @Override
    public Watch start() {
      return whole.start();
    }
  }

  /**
   * Returns the signals that some estimate scores. A dropped hypothesis may name a signal that the
   * spec no longer declares.
   */
  public static SortedMap<String, Signal> used(Spec spec, Prereg prereg) {
    SortedMap<String, Signal> used = new TreeMap<>();
    for (Hypothesis hypothesis : prereg.hypotheses()) {
      for (Term term : hypothesis.terms()) {
        String name = term.signal();
        if (name != null && spec.signals().containsKey(name)) {
          used.computeIfAbsent(name, key -> named(spec, key));
        }
      }
    }
    return used;
  }

  /** The texts that the signals in use read, which traces must therefore carry. */
  public static List<String> texts(Spec spec, Prereg prereg) {
    return used(spec, prereg).values().stream()
        .flatMap(signal -> signal.texts().stream())
        .distinct()
        .sorted()
        .toList();
  }

  /** The names of the signals from which one is built, at any depth. */
  private static SortedSet<String> beneath(Map<String, Choice> declared, String name) {
    SortedSet<String> found = new TreeSet<>();
    Deque<String> waiting = new ArrayDeque<>(List.of(name));
    while (!waiting.isEmpty()) {
      Choice choice = declared.get(waiting.remove());
      for (String part : choice == null ? List.<String>of() : parts(choice)) {
        if (found.add(part)) {
          waiting.add(part);
        }
      }
    }
    return found;
  }

  /** The frozen settings and revisions of a signal, and of those from which it is built. */
  public static List<Object> frozen(JsonNode spec, Map<String, Integer> revisions, String name) {
    // Only the signals are bound, since the frozen spec lacks settings that the others need.
    Map<String, Choice> declared = new HashMap<>();
    Revisions usable = new Revisions(revisions).orNewest();
    spec.path("signals")
        .forEachEntry(
            (key, value) -> declared.put(key, Json.bind(value.deepCopy(), Choice.class, usable)));
    return Stream.concat(Stream.of(name), beneath(declared, name).stream())
        .map(spec.path("signals")::path)
        .<Object>map(
            signal ->
                Arrays.asList(signal, revisions.get("signal/" + signal.path("kind").asText())))
        .toList();
  }

  /**
   * What is wrong with a declared signal or its parts. None can be built until all are free of
   * this.
   */
  public static Optional<String> fault(Spec spec, String name) {
    Choice choice = requireNonNull(spec.signals().get(name));
    Optional<String> own = kind(choice).fault(choice.settings());
    if (own.isPresent()) {
      return own;
    }
    if (beneath(spec.signals(), name).contains(name)) {
      return Optional.of(
          "the signal " + Problem.quote(name) + " is built from itself. Break the circle.");
    }
    return parts(choice).stream()
        .filter(part -> !spec.signals().containsKey(part))
        .findFirst()
        .map(
            part ->
                "unknown signal "
                    + Problem.quote(part)
                    + ". "
                    + Suggestions.forWord(part, spec.signals().keySet()));
  }

  private static List<String> parts(Choice choice) {
    return kind(choice).parts(choice.settings());
  }

  private static SignalKind kind(Choice choice) {
    return Components.get(SignalKind.class, SignalKind.KIND, choice.kind(), choice.settings());
  }
}
