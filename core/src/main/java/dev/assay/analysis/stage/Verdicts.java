package dev.assay.analysis.stage;

import static java.util.Objects.requireNonNull;

import dev.assay.analysis.row.Agreement;
import dev.assay.analysis.row.Field;
import dev.assay.analysis.row.HypothesesCsv;
import dev.assay.analysis.row.Line;
import dev.assay.analysis.row.PlannedRow;
import dev.assay.analysis.standing.FreedAlpha;
import dev.assay.analysis.statistics.Replicates;
import dev.assay.analysis.statistics.Sample;
import dev.assay.analysis.verdict.Adjudicator;
import dev.assay.analysis.verdict.Case;
import dev.assay.analysis.verdict.Figures;
import dev.assay.analysis.verdict.Ruling;
import dev.assay.analysis.verdict.Rulings;
import dev.assay.outcome.Cell;
import dev.assay.run.Run;
import dev.assay.run.RunFolder;
import dev.assay.run.Stage;
import dev.assay.study.Sensitivity;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs the fifth stage, which judges every row from its sample and replicates, runs any sensitivity
 * analysis, and writes the final hypotheses.csv.
 */
public final class Verdicts {
  private Verdicts() {}

  /**
   * Rules on every row.
   *
   * @param faults for each estimated row, why governance denies it a verdict, or null
   */
  public static void write(Run run, HypothesisTable table, List<@Nullable String> faults)
      throws IOException {
    List<PlannedRow> estimated = table.estimated();
    List<Sample> samples = StoredSample.read(run);
    Function<List<Sample>, Iterator<Replicates>> resample = Resampling.source(run, samples);
    List<Case> cases =
        IntStream.range(0, samples.size())
            .mapToObj(i -> estimated.get(i).toCase(samples.get(i), faults.get(i)))
            .toList();
    List<Ruling> rulings = rule(run, table, cases, resample);
    if (run.attempt().storesMeans()) {
      TermMeans.write(run, estimated, cases);
    }
    Sensitivity sensitivity = run.prereg().sensitivity();
    if (sensitivity != null) {
      new SensitivityAnalysis(
              run, table, cases, rulings, other -> rule(run, table, other, resample))
          .write(sensitivity);
    }
    Optional<ReferenceLabels> labels = ReferenceLabels.of(run, table.taskIndex());
    if (labels.isPresent()) {
      Agreement.TABLE.write(run.store(), labels.get().agreement());
    }
    List<Line> lines = table.counted(samples, "");
    Map<Cell, String> flags = new HashMap<>();
    Incidence.read(run.store())
        .forEach(cell -> cell.flag(run.spec()).ifPresent(flag -> flags.put(cell.cell(), flag)));
    for (int i = 0; i < lines.size(); i++) {
      PlannedRow row = table.rows().get(i);
      lines.set(
          i,
          ruled(
              lines.get(i),
              rulings.get(i),
              row.sources().stream()
                  .map(source -> flags.get(source.cell()))
                  .filter(Objects::nonNull)
                  .toList()));
    }
    if (run.attempt().isStrict()) {
      FreedAlpha.helped(run, table.taskIndex(), table.rows(), lines)
          .forEach(row -> lines.set(row, FreedAlpha.weakened(lines.get(row))));
    }
    table.write(Stage.VERDICT, lines);
    run.store().write(RunFolder.HYPOTHESES, HypothesesCsv.text(run.attempt(), lines));
  }

  /** Returns a ruling for each of the table's rows, given a case for each that has an estimate. */
  private static List<Ruling> rule(
      Run run,
      HypothesisTable table,
      List<Case> cases,
      Function<List<Sample>, Iterator<Replicates>> resample) {
    Rulings rulings =
        Adjudicator.rule(
            run.prereg().analysis().atOneLook(), run.prereg().hypotheses(), cases, resample);
    Iterator<Ruling> next = rulings.rows().iterator();
    List<Ruling> inOrder = new ArrayList<>();
    for (PlannedRow row : table.rows()) {
      inOrder.add(
          row.isConjunction()
              ? requireNonNull(rulings.conjunctions().get(row.hypothesis().id()))
              : next.next());
    }
    return inOrder;
  }

  private static Line ruled(Line counted, Ruling ruling, List<String> flags) {
    Line line =
        counted
            .with(Field.VERDICT, ruling.verdict())
            .with(Field.REASON, ruling.reason())
            .with(
                Field.CAVEATS,
                Stream.of(List.of(counted.get(Field.CAVEATS)), flags, ruling.caveats())
                    .flatMap(List::stream)
                    .collect(Collectors.joining(" "))
                    .strip());
    Figures figures = ruling.figures();
    return figures == null
        ? line
        : line.with(Field.VALUE, figures.value())
            .with(Field.CI_LOW, figures.low())
            .with(Field.CI_HIGH, figures.high())
            .with(Field.CI_LEVEL, figures.level())
            .with(Field.P, figures.p())
            .with(Field.METHOD, figures.method())
            .with(Field.SIGN, figures.sign())
            .with(Field.ROBUST, figures.robust());
  }
}
