package dev.assay.governance;

import static java.util.Objects.requireNonNull;

import dev.assay.execution.generation.TaskSets;
import dev.assay.io.yaml.Document;
import dev.assay.outcome.Layout;
import dev.assay.problem.Code;
import dev.assay.problem.Finding;
import dev.assay.problem.Problem;
import dev.assay.signal.Signals;
import dev.assay.study.Arm;
import dev.assay.study.Columns;
import dev.assay.study.Prereg;
import dev.assay.study.Spec;
import dev.assay.study.estimate.Term;
import dev.assay.trajectory.Measures;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.UnaryOperator;

/**
 * Finds signals that could read the outcome which they are meant to predict, or that name a measure
 * which they cannot have.
 */
final class SignalCheck {
  /** Where only the end is graded, {@code graded} marks the turn of the error. */
  private static final List<String> GRADES = List.of(Columns.CORRECT, Columns.GRADED);

  private SignalCheck() {}

  /** Returns the problems that can be found from the spec alone. */
  static List<Finding> of(Spec spec) {
    List<Finding> findings = new ArrayList<>();
    for (String name : spec.signals().keySet()) {
      Signals.fault(spec, name)
          .ifPresent(fault -> findings.add(Finding.invalid(pointer(name), fault)));
    }
    if (!findings.isEmpty()) {
      return findings;
    }
    for (String name : spec.signals().keySet()) {
      for (String measure : measures(spec, name)) {
        if (Columns.IDENTITY.contains(Columns.folded(measure))) {
          findings.add(
              Finding.invalid(
                  pointer(name),
                  Problem.quote(measure)
                      + " says what a row is about, and is no measure. Name a column of numbers, or"
                      + " for the turn use 'kind: clock'."));
        } else if (GRADES.contains(measure)
            || spec.recorded().stream()
                .anyMatch(
                    file ->
                        isGrade(file.columns(), measure)
                            || (file.join() != null && isGrade(file.join().columns(), measure)))) {
          findings.add(leak(name, measure));
        }
      }
    }
    return findings;
  }

  /** Returns the problems that can be found once a generated study's measures are known. */
  static List<Finding> generated(Spec spec, Prereg prereg, Layout layout) {
    List<Finding> findings = new ArrayList<>();
    Set<String> graded = new HashSet<>(layout.measures());
    Measures.of(spec).forEach(graded::remove);
    new TaskSets(spec, prereg).columns().callMeasures().forEach(graded::remove);
    for (String name : spec.signals().keySet()) {
      measures(spec, name).stream()
          .filter(graded::contains)
          .forEach(measure -> findings.add(leak(name, measure)));
    }
    for (int i = 0; i < prereg.hypotheses().size(); i++) {
      for (Term term : prereg.hypotheses().get(i).terms()) {
        String name = term.signal();
        Arm arm = requireNonNull(spec.arms().get(term.arm()));
        for (String measure : name == null ? Set.<String>of() : measures(spec, name)) {
          boolean probed = measure.equals(Measures.PROBE_SCORE);
          boolean monitored = List.of(Measures.MONITOR_SCORE, Columns.FIRED).contains(measure);
          if ((probed && arm.probe() == null) || (monitored && arm.monitor() == null)) {
            findings.add(
                Finding.invalid(
                    "/prereg/hypotheses/" + i + "/estimate",
                    term
                        + " reads "
                        + Problem.quote(measure)
                        + ", but "
                        + term.arm()
                        + " has no "
                        + (probed ? "probe" : "monitor")
                        + ". Give it one, or name another arm."));
          }
        }
      }
    }
    return findings;
  }

  /** Whether a measure comes from the same column of a file as a grade does. */
  private static boolean isGrade(Map<String, String> columns, String measure) {
    UnaryOperator<String> theirs = ours -> Columns.folded(columns.getOrDefault(ours, ours));
    return GRADES.stream().map(theirs).anyMatch(theirs.apply(measure)::equals);
  }

  private static SortedSet<String> measures(Spec spec, String name) {
    return new TreeSet<>(Signals.named(spec, name).measures());
  }

  private static Finding leak(String name, String measure) {
    return new Finding(
        pointer(name),
        Code.LEAKAGE,
        "the signal "
            + Problem.quote(name)
            + " reads "
            + Problem.quote(measure)
            + ", which comes from grading, so it would see the outcome that it is to foretell. Name"
            + " a measure that is known without the answers.");
  }

  private static String pointer(String name) {
    return Document.child("/spec/signals", name);
  }
}
