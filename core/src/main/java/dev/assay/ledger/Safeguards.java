package dev.assay.ledger;

import com.fasterxml.jackson.annotation.JsonInclude;
import org.jspecify.annotations.Nullable;

/**
 * What an attempt records for the rules that came after release 0.1.0. An attempt keeps the rules
 * under which it began, so that a stored run is resumed and audited as it was made.
 *
 * @param rules the revision of the rules for standings, abstentions and the layout of results
 * @param draw a random name for a set of live outcomes, shared by the attempts that carry them on.
 *     It tells apart two attempts that got the same number on different branches.
 * @param retried how many conversations that the service had lost were tried again, after verdicts
 *     had been read
 * @param lateFrom the first version of the lock that the ledger dates after an outcome, where the
 *     lock does not say so because it was amended on another branch; otherwise 0
 * @param sharedAlpha the most rows that shared alpha in any earlier verdicts of the study
 * @param seed the seed that was derived from a timestamp, if the spec asks for that
 */
@JsonInclude(JsonInclude.Include.NON_DEFAULT)
public record Safeguards(
    int rules,
    @Nullable String draw,
    int retried,
    int lateFrom,
    int sharedAlpha,
    @Nullable Long seed) {
  /** The rules that a new attempt gets. Release 0.1.0 had revision 1. */
  public static final int RULES = 3;

  static final Safeguards FIRST_RELEASE = new Safeguards(1, null, 0, 0, 0, null);
}
