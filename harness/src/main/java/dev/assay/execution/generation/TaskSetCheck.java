package dev.assay.execution.generation;

import dev.assay.family.scoring.BatchScorer;
import dev.assay.grader.spi.Referee;
import dev.assay.problem.Finding;
import dev.assay.problem.Problem;
import dev.assay.provider.Models;
import dev.assay.provider.spi.Provider;
import dev.assay.study.Columns;
import dev.assay.study.Spec;
import dev.assay.study.TaskSet;
import dev.assay.trajectory.Measures;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Checks the settings of a spec's task sets, before any task is generated. */
public final class TaskSetCheck {
  private final Spec spec;
  private final TaskSets sets;

  private TaskSetCheck(Spec spec) {
    this.spec = spec;
    this.sets = new TaskSets(spec);
  }

  /** Finds settings that pass their schema, but that their family refuses. */
  public static List<Finding> of(Spec spec) {
    List<Finding> findings = new ArrayList<>();
    for (int i = 0; i < spec.tasks().size(); i++) {
      try {
        TaskSet set = spec.tasks().get(i);
        for (Map.Entry<String, Referee> referee :
            new SetGraders(set, TaskSets.configure(set)).referees().entrySet()) {
          String measure = referee.getKey();
          if (Models.provider(spec.callee(referee.getValue().judge())).simulated()) {
            findings.add(
                Finding.invalid(
                    "/spec/tasks/"
                        + i
                        + (measure.equals(Columns.CORRECT) ? "/grader" : "/scores/" + measure),
                    "the simulated model cannot grade. Give the judge a real provider."));
          }
        }
      } catch (IllegalArgumentException e) {
        findings.add(Finding.invalid("/spec/tasks/" + i, String.valueOf(e.getMessage())));
      }
    }
    if (findings.isEmpty()) {
      TaskSetCheck check = new TaskSetCheck(spec);
      findings.addAll(check.reservedLabels());
      findings.addAll(check.reservedScores());
      findings.addAll(check.sharedFiles());
      findings.addAll(check.checkBatchScorers());
    }
    return findings;
  }

  private List<Finding> checkBatchScorers() {
    List<Finding> findings = new ArrayList<>();
    for (int i = 0; i < spec.tasks().size(); i++) {
      TaskSet set = spec.tasks().get(i);
      for (BatchScorer scorer : BatchScorer.ALL) {
        if (scorer.family().equals(set.family())) {
          findings.addAll(scorer.check(spec, set, "/spec/tasks/" + i));
        }
      }
    }
    return findings;
  }

  /** Two sets drawn from one file would share material, and yet be counted as independent. */
  private List<Finding> sharedFiles() {
    Set<Path> used = new HashSet<>();
    List<Finding> findings = new ArrayList<>();
    for (int i = 0; i < spec.tasks().size(); i++) {
      for (String file : sets.source(spec.tasks().get(i).name()).dealsFrom()) {
        if (!used.add(Path.of(file).normalize())) {
          findings.add(
              Finding.invalid(
                  "/spec/tasks/" + i,
                  "tasks are already dealt from "
                      + Problem.quote(file)
                      + ", so these would not be independent of them. Use one task set, or split"
                      + " the file."));
        }
      }
    }
    return findings;
  }

  /**
   * Task sets that a simulated model would be given, and in which it finds no question that it
   * knows.
   */
  public static List<Finding> unanswerable(Spec spec, Set<String> playable) {
    List<Provider> simulated =
        spec.subjects().stream()
            .map(model -> Models.provider(spec.callee(model)))
            .filter(Provider::simulated)
            .toList();
    List<Finding> findings = new ArrayList<>();
    for (int i = 0; i < spec.tasks().size(); i++) {
      TaskSet set = spec.tasks().get(i);
      for (Provider provider : simulated) {
        List<String> families = provider.families();
        if (families.isEmpty()
            ? !playable.contains(set.name())
            : !families.contains(set.family())) {
          findings.add(
              Finding.invalid(
                  "/spec/tasks/" + i,
                  "the "
                      + provider.name()
                      + " model cannot play these tasks: it knows no question in them, and would"
                      + " get every one wrong. Use a real model, or a family such as "
                      + (families.isEmpty() ? "registers" : families.get(0))
                      + "."));
        }
      }
    }
    return findings.stream().distinct().toList();
  }

  /** Labels become columns of the table of turns, beside its fixed columns and measures. */
  private List<Finding> reservedLabels() {
    Set<String> reserved = new HashSet<>(Columns.IDENTITY);
    reserved.addAll(sets.columns().measures());
    List<Finding> findings = new ArrayList<>();
    for (int i = 0; i < spec.tasks().size(); i++) {
      for (String label : sets.source(spec.tasks().get(i).name()).labels()) {
        if (reserved.contains(label)) {
          findings.add(
              Finding.invalid(
                  "/spec/tasks/" + i + "/labels",
                  "a label cannot be called "
                      + Problem.quote(label)
                      + ", which is a column of the table of turns. Rename the field in the"
                      + " file."));
        }
      }
    }
    return findings;
  }

  /** Task sets may share the name of a score, but no other column may have it. */
  private List<Finding> reservedScores() {
    List<Finding> findings = new ArrayList<>();
    for (int i = 0; i < spec.tasks().size(); i++) {
      Set<String> taken = new HashSet<>(Measures.of(spec));
      taken.addAll(Columns.IDENTITY);
      taken.addAll(Columns.TEXTS);
      sets.columns().familyMeasures().forEach(taken::add);
      for (String score : sets.graders(spec.tasks().get(i).name()).measures()) {
        if (!taken.add(score)) {
          findings.add(
              Finding.invalid(
                  "/spec/tasks/" + i,
                  "a score cannot be called "
                      + Problem.quote(score)
                      + ", which is already a column of the table of turns. Rename it."));
        }
      }
    }
    return findings;
  }
}
