package dev.assay.analysis.row;

import static java.util.Objects.requireNonNull;

import dev.assay.ledger.Attempt;
import dev.assay.ledger.Entry;
import dev.assay.run.Run;
import dev.assay.run.RunFolder;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A row's verdict in an earlier attempt or look of the study, beside its present one.
 *
 * @param now empty if the row is no longer there
 */
public record EarlierVerdict(
    String row,
    int attempt,
    int look,
    String predict,
    String verdict,
    String value,
    String standing,
    String now) {
  public static final List<String> HEADINGS =
      List.of("row", "attempt", "look", "predicted", "verdict", "value", "standing", "now");

  /**
   * Those that the run's copy of the ledger records, with the changed ones first. A pilot has none.
   */
  public static List<EarlierVerdict> of(Run run, List<Line> present) throws IOException {
    Map<String, String> now = new HashMap<>();
    present.forEach(line -> now.put(line.shown(), line.get(Field.VERDICT)));
    List<EarlierVerdict> earlier = new ArrayList<>();
    for (Entry entry :
        run.attempt().pilot()
            ? List.<Entry>of()
            : RunFolder.ledger(run.store()).withOutcomes(false)) {
      Attempt attempt = requireNonNull(entry.attempt());
      Entry.Result result = entry.result();
      if (attempt.equals(run.attempt())) {
        break;
      }
      for (Line line :
          result == null || !attempt.isOf(run.attempt().build())
              ? List.<Line>of()
              : HypothesesCsv.parse(result.hypotheses())) {
        earlier.add(
            new EarlierVerdict(
                line.shown(),
                attempt.number(),
                attempt.look(),
                line.get(Field.PREDICT),
                line.get(Field.VERDICT),
                line.get(Field.VALUE),
                line.get(Field.STANDING),
                now.getOrDefault(line.shown(), "")));
      }
    }
    earlier.sort(Comparator.comparing(each -> each.verdict.equals(each.now)));
    return earlier;
  }

  /** Its cells, under {@link #HEADINGS}. */
  public List<String> cells() {
    return List.of(
        row,
        Integer.toString(attempt),
        Integer.toString(look),
        predict,
        verdict,
        value,
        standing,
        now.isEmpty() ? "removed" : now);
  }
}
