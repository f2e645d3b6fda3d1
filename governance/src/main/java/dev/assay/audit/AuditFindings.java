package dev.assay.audit;

import dev.assay.problem.Code;
import dev.assay.problem.Problem;
import dev.assay.run.RunStore;
import java.util.ArrayList;
import java.util.List;

/**
 * Collects what the parts of an audit find in one run folder. Problems fail the audit, and notes
 * only inform the auditor.
 */
record AuditFindings(RunStore store, List<Problem> problems, List<String> notes) {
  AuditFindings(RunStore store) {
    this(store, new ArrayList<>(), new ArrayList<>());
  }

  void note(String note) {
    notes.add(note);
  }

  void tampered(String path, String how) {
    problems.add(tampered(store, path, 1, how));
  }

  static Problem tampered(RunStore store, String path, long line, String how) {
    return new Problem(
        store.shown(path), line, Code.TAMPERED, how + ". Do not rely on this run's verdicts.");
  }
}
