package dev.assay.analysis.verdict;

import static java.util.Objects.requireNonNull;

import dev.assay.study.Hypothesis;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * Computes every row's verdict at one set of alphas, applying {@code requires} and {@code all_of}.
 * {@link Adjudicator} makes one round for each step of Holm's correction.
 */
final class Round {
  private static final List<Verdict> PRECEDENCE =
      List.of(Verdict.REFUTED, Verdict.UNADJUDICATED, Verdict.INCONCLUSIVE, Verdict.SUPPORTED);

  private final Map<String, Hypothesis> conjunctions = new LinkedHashMap<>();
  private final Map<String, List<RowJudge>> rowsById = new HashMap<>();
  private final Map<RowJudge, Double> alphas;
  private final Map<String, Verdict> known = new HashMap<>();

  /** Takes each row with its alpha. */
  Round(List<Hypothesis> hypotheses, Map<RowJudge, Double> alphas) {
    this.alphas = new LinkedHashMap<>(alphas);
    hypotheses.stream().filter(h -> !h.allOf().isEmpty()).forEach(h -> conjunctions.put(h.id(), h));
    for (RowJudge row : alphas.keySet()) {
      rowsById.computeIfAbsent(row.hypothesis().id(), id -> new ArrayList<>()).add(row);
    }
  }

  Verdict verdict(RowJudge row) {
    return unmet(row.hypothesis()).isPresent() ? Verdict.UNADJUDICATED : row.verdict(alpha(row));
  }

  Rulings rulings() {
    Map<String, Ruling> byId = new LinkedHashMap<>();
    conjunctions.forEach((id, hypothesis) -> byId.put(id, conjunction(hypothesis)));
    return new Rulings(
        alphas.keySet().stream().map(this::ruling).toList(), Collections.unmodifiableMap(byId));
  }

  /** A row's own fault is the more useful reason, so it comes before an unmet requirement. */
  private Ruling ruling(RowJudge row) {
    Ruling own = row.ruling(alpha(row));
    return own.verdict() == Verdict.UNADJUDICATED ? own : unmet(row.hypothesis()).orElse(own);
  }

  private double alpha(RowJudge row) {
    return requireNonNull(alphas.get(row));
  }

  private Optional<Ruling> unmet(Hypothesis hypothesis) {
    return hypothesis.requires().stream()
        .filter(id -> overall(id) != Verdict.SUPPORTED)
        .findFirst()
        .map(id -> Ruling.unadjudicated("It requires " + id + ", which is not SUPPORTED."));
  }

  private Ruling conjunction(Hypothesis hypothesis) {
    List<String> parts = hypothesis.allOf();
    Verdict verdict = combine(parts.stream().map(this::overall).toList());
    String deciding =
        parts.stream().filter(id -> overall(id) == verdict).collect(Collectors.joining(", "));
    String reason =
        verdict == Verdict.SUPPORTED
            ? "Every row of its parts is SUPPORTED: " + deciding + "."
            : "At least one row of its parts is " + verdict + ": " + deciding + ".";
    return unmet(hypothesis).orElse(new Ruling(verdict, null, reason, List.of(), false));
  }

  /** A hypothesis's verdict over all of its rows. */
  private Verdict overall(String id) {
    Verdict verdict = known.get(id);
    if (verdict == null) {
      Hypothesis conjunction = conjunctions.get(id);
      verdict =
          conjunction != null
              ? conjunction(conjunction).verdict()
              : combine(rowsById.getOrDefault(id, List.of()).stream().map(this::verdict).toList());
      known.put(id, verdict);
    }
    return verdict;
  }

  /** Returns the first verdict in order of precedence, or UNADJUDICATED if there are none. */
  private static Verdict combine(List<Verdict> verdicts) {
    return PRECEDENCE.stream().filter(verdicts::contains).findFirst().orElse(Verdict.UNADJUDICATED);
  }
}
