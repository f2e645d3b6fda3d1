package dev.assay.workflow;

import dev.assay.ledger.Attempt;
import dev.assay.ledger.Entry;
import dev.assay.ledger.Ledger;
import dev.assay.lock.Lock;
import dev.assay.problem.Code;
import dev.assay.problem.Problem;
import dev.assay.problem.Refusal;
import dev.assay.provider.Models;
import dev.assay.recorded.Recorded;
import dev.assay.run.Manifest;
import dev.assay.schema.Resolved;
import dev.assay.workspace.Study;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/** Decides which attempt a run is, from the ledger and from what the run folder holds. */
final class Attempts {
  private Attempts() {}

  /**
   * The attempt to make now.
   *
   * @param now the study as it is on disk
   * @param folder the manifest of the folder that it will write to
   */
  static Attempt next(
      Study study, Lock lock, Lock now, Ledger ledger, Optional<Manifest> folder, boolean pilot) {
    boolean deterministic = Models.allSimulated(study.spec());
    Optional<Entry> last = ledger.last(entry -> entry.isRun(pilot));
    SortedMap<String, String> inputs = inputs(study, now, pilot);
    Optional<Attempt> same =
        last.filter(entry -> entry.lockSha256().equals(lock.sha256()))
            .filter(
                entry ->
                    deterministic || folder.filter(manifest -> manifest.isIn(entry)).isPresent())
            .map(Entry::attempt);
    return same.orElseGet(
        () ->
            new Attempt(
                last.map(Entry::attempt).map(Attempt::number).orElse(0) + 1,
                1,
                pilot,
                deterministic,
                inputs));
  }

  private static SortedMap<String, String> inputs(Study study, Lock now, boolean pilot) {
    Set<String> unread = new HashSet<>();
    Recorded.files(study.spec(), !pilot).forEach(file -> unread.add(file.file()));
    SortedMap<String, String> inputs = new TreeMap<>();
    List<Problem> absent = new ArrayList<>();
    for (Resolved.Input input : study.specPart().resolved().inputs()) {
      String digest = now.inputs().get(input.path());
      if (unread.contains(input.path())) {
        continue;
      }
      if (digest == null) {
        absent.add(
            study.problem(
                "/spec" + input.pointer(),
                Code.INVALID,
                "there is no file "
                    + study.inputs().shown(input.path())
                    + " yet. Put the outcomes there, and run again."));
      } else {
        inputs.put(input.path(), digest);
      }
    }
    Refusal.ifAny(absent);
    return inputs;
  }
}
