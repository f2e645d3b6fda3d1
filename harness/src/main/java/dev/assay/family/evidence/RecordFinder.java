package dev.assay.family.evidence;

import java.util.List;
import java.util.function.Function;

/**
 * Finds the records of a case's targets, by a domain file's collections or by asking a domain's
 * program.
 */
@FunctionalInterface
interface RecordFinder {
  /** Given a target, the result lists its records in each observation, as the case now stands. */
  Function<String, List<List<CaseFile.TargetRecord>>> in(CaseFile file);
}
