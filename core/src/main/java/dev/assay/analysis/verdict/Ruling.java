package dev.assay.analysis.verdict;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Holds one row's verdict, with its figures, reason and caveats.
 *
 * @param figures absent when the row is UNADJUDICATED or a conjunction
 * @param reason the verdict in one sentence
 * @param caveats statistical warnings, a sentence each
 * @param futile whether the tasks that are left are not forecast to decide the row
 */
public record Ruling(
    Verdict verdict,
    @Nullable Figures figures,
    String reason,
    List<String> caveats,
    boolean futile) {
  public Ruling {
    caveats = List.copyOf(caveats);
  }

  static Ruling unadjudicated(String reason) {
    return new Ruling(Verdict.UNADJUDICATED, null, reason, List.of(), false);
  }
}
