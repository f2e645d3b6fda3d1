package dev.assay.analysis.stage;

import dev.assay.analysis.row.PlannedRow;
import dev.assay.analysis.row.TermMean;
import dev.assay.analysis.statistics.Bootstrap;
import dev.assay.analysis.statistics.Column;
import dev.assay.analysis.statistics.Sample;
import dev.assay.analysis.verdict.Adjudicator;
import dev.assay.analysis.verdict.Case;
import dev.assay.analysis.verdict.Figures;
import dev.assay.analysis.verdict.Ruling;
import dev.assay.run.Run;
import dev.assay.study.Analysis;
import dev.assay.study.Hypothesis;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.IntStream;

/**
 * Estimates each term of each row as if it were a row that only reports, and writes {@code
 * means.csv}.
 */
final class TermMeans {
  /** These intervals share no alpha, so their tails need fewer resamples than a verdict's. */
  private static final int TAIL_RESAMPLES = 50;

  private TermMeans() {}

  /**
   * A row that governance faulted gets no lines, and nor does one with a single term, which is its
   * own mean.
   */
  static void write(Run run, List<PlannedRow> rows, List<Case> cases) throws IOException {
    List<PlannedRow> owners = new ArrayList<>();
    List<Case> terms = new ArrayList<>();
    for (int i = 0; i < cases.size(); i++) {
      Case row = cases.get(i);
      int count = row.sample().columns().size();
      for (int term = 0; term < count && count > 1 && row.fault() == null; term++) {
        owners.add(rows.get(i));
        terms.add(alone(row, term));
      }
    }
    Analysis all = run.prereg().analysis().atOneLook();
    Analysis analysis = all.alone(all.alpha(), (int) Math.ceil(2 * TAIL_RESAMPLES / all.alpha()));
    List<Ruling> rulings =
        Adjudicator.rule(
                analysis,
                List.of(),
                terms,
                samples -> new Bootstrap(samples, run.spec().seed(), 0, analysis.resamples()))
            .rows();
    TermMean.TABLE.write(
        run.store(),
        IntStream.range(0, terms.size())
            .mapToObj(i -> line(owners.get(i), terms.get(i).sample(), rulings.get(i)))
            .toList());
  }

  private static Case alone(Case row, int term) {
    Sample whole = row.sample();
    Hypothesis reported =
        Hypothesis.of(row.hypothesis().id(), whole.estimate().terms().get(term).toString(), null);
    Column column = whole.columns().get(term);
    // Only the tasks that the row used count, so that the means give the row's own value.
    Column used = whole.usedTasks() == whole.tasks().size() ? column : column.keeping(whole::uses);
    return new Case(
        reported,
        new Sample(
            reported.parsed(),
            whole.tasks(),
            whole.clusters(),
            List.of(used),
            whole.missingTasks()),
        null,
        row.schedule());
  }

  private static TermMean line(PlannedRow row, Sample sample, Ruling ruling) {
    String id = row.hypothesis().id();
    String term = sample.estimate().toString();
    Figures figures = ruling.figures();
    if (figures == null) {
      OptionalDouble value = sample.value();
      return new TermMean(
          id,
          row.stratum(),
          term,
          value.isPresent() ? Figures.round(value.getAsDouble()) : null,
          null,
          null,
          null,
          "",
          sample.usedTasks(),
          ruling.reason());
    }
    return new TermMean(
        id,
        row.stratum(),
        term,
        figures.value(),
        figures.low(),
        figures.high(),
        figures.level(),
        figures.method(),
        sample.usedTasks(),
        String.join(" ", ruling.caveats()));
  }
}
