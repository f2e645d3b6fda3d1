package dev.assay.analysis.stage;

import dev.assay.analysis.row.PlannedRow;
import dev.assay.analysis.row.UtilityAndSensitivityInputs;
import dev.assay.analysis.sensitivity.Influence;
import dev.assay.analysis.sensitivity.LeftOut;
import dev.assay.analysis.statistics.Sample;
import dev.assay.analysis.verdict.Case;
import dev.assay.analysis.verdict.Figures;
import dev.assay.analysis.verdict.Ruling;
import dev.assay.outcome.TaskIndex;
import dev.assay.outcome.TaskInfo;
import dev.assay.run.Run;
import dev.assay.study.Sensitivity;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Runs the sensitivity analysis. It resamples and judges the whole study again without some of its
 * tasks, and writes {@code sensitivity.csv}.
 */
final class SensitivityAnalysis {
  private final Run run;
  private final HypothesisTable table;
  private final List<Case> cases;
  private final List<Ruling> registered;
  private final Function<List<Case>, List<Ruling>> rule;

  /** Tasks that are left out together, by key. */
  private record Omission(LeftOut.Scenario scenario, String name, Set<String> tasks) {}

  /** Takes a case for each of the table's estimated rows, and a ruling for each of its rows. */
  SensitivityAnalysis(
      Run run,
      HypothesisTable table,
      List<Case> cases,
      List<Ruling> registered,
      Function<List<Case>, List<Ruling>> rule) {
    this.run = run;
    this.table = table;
    this.cases = cases;
    this.registered = registered;
    this.rule = rule;
  }

  void write(Sensitivity sensitivity) throws IOException {
    List<LeftOut> lines = new ArrayList<>();
    // A pilot has none of the tasks that can be named.
    if (!sensitivity.leaveOut().isEmpty() && !run.attempt().pilot()) {
      lines.addAll(
          judge(
              new Omission(
                  LeftOut.Scenario.NAMED,
                  "",
                  UtilityAndSensitivityInputs.leftOut(sensitivity, table.taskIndex())),
              Map.of()));
    }
    if (sensitivity.mostInfluential()) {
      influential()
          .forEach(
              (omission, rows) ->
                  judge(omission, rows).stream()
                      .filter(line -> line.changed() || line.influence() != null)
                      .forEach(lines::add));
    }
    LeftOut.TABLE.write(run.store(), lines);
  }

  /** Each unit that is the most influential of some rows, with those rows' positions. */
  private Map<Omission, Map<Integer, LeftOut.Search>> influential() {
    Map<Omission, Map<Integer, LeftOut.Search>> found = new LinkedHashMap<>();
    Iterator<Case> next = cases.iterator();
    for (int i = 0; i < registered.size(); i++) {
      Optional<Influence> most =
          table.rows().get(i).isConjunction()
              ? Optional.empty()
              : Influence.of(next.next().sample());
      if (most.isPresent()) {
        found
            .computeIfAbsent(omission(most.get().unit()), key -> new HashMap<>())
            .put(i, most.get().exhaustive() ? LeftOut.Search.EXHAUSTIVE : LeftOut.Search.SHORTLIST);
      }
    }
    return found;
  }

  private Omission omission(String unit) {
    List<TaskInfo> tasks =
        table.taskIndex().tasks().stream()
            .map(TaskIndex.Member::task)
            .filter(task -> unit.equals(task.key()) || unit.equals(task.cluster()))
            .toList();
    Set<String> keys = tasks.stream().map(TaskInfo::key).collect(Collectors.toSet());
    return keys.contains(unit)
        ? new Omission(LeftOut.Scenario.TASK, tasks.get(0).shown(), keys)
        : new Omission(LeftOut.Scenario.CLUSTER, unit, keys);
  }

  private List<LeftOut> judge(Omission omission, Map<Integer, LeftOut.Search> influenced) {
    List<Ruling> without = rule.apply(without(omission.tasks));
    boolean amended = run.lock().changedLate("sensitivity");
    List<LeftOut> lines = new ArrayList<>();
    for (int i = 0; i < without.size(); i++) {
      PlannedRow row = table.rows().get(i);
      Ruling before = registered.get(i);
      Ruling after = without.get(i);
      lines.add(
          new LeftOut(
              omission.scenario,
              omission.name,
              row.hypothesis().id(),
              row.stratum(),
              influenced.get(i),
              (int)
                  row.tasks().stream()
                      .filter(member -> omission.tasks.contains(member.task().key()))
                      .count(),
              before.verdict(),
              after.verdict(),
              before.verdict() != after.verdict(),
              figure(before, Figures::value),
              figure(after, Figures::value),
              figure(after, Figures::low),
              figure(after, Figures::high),
              figure(after, Figures::level),
              after.reason(),
              amended));
    }
    return lines;
  }

  /** A row that loses no task keeps its sample, and every row keeps governance's finding. */
  private List<Case> without(Set<String> tasks) {
    // Rows with the same values go on sharing them, so that memory does not grow with the rows.
    Map<List<?>, Sample> shared = new HashMap<>();
    List<Case> fewer = new ArrayList<>();
    for (Case row : cases) {
      Sample sample = row.sample();
      if (sample.tasks().stream().anyMatch(tasks::contains)) {
        Sample rest =
            shared.computeIfAbsent(
                List.of(sample.tasks(), sample.clusters(), sample.columns()),
                key -> row.sample().without(tasks));
        sample =
            new Sample(
                sample.estimate(),
                rest.tasks(),
                rest.clusters(),
                rest.columns(),
                rest.missingTasks());
      }
      fewer.add(new Case(row.hypothesis(), sample, row.fault(), row.schedule()));
    }
    return fewer;
  }

  private static @Nullable BigDecimal figure(Ruling ruling, Function<Figures, BigDecimal> which) {
    Figures figures = ruling.figures();
    return figures == null ? null : which.apply(figures);
  }
}
