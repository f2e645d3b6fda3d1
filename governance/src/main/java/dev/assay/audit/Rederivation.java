package dev.assay.audit;

import dev.assay.analysis.row.Field;
import dev.assay.analysis.row.HypothesesCsv;
import dev.assay.analysis.row.LabelTable;
import dev.assay.audit.StepOutcome.State;
import dev.assay.io.digest.Sha256;
import dev.assay.io.file.StrayFiles;
import dev.assay.lock.Lock;
import dev.assay.plan.Step;
import dev.assay.plan.StudyPlan;
import dev.assay.problem.Code;
import dev.assay.problem.Problem;
import dev.assay.problem.Refusal;
import dev.assay.run.Checksums;
import dev.assay.run.LocalStore;
import dev.assay.run.OverlayStore;
import dev.assay.run.Run;
import dev.assay.run.RunFolder;
import dev.assay.run.RunStore;
import dev.assay.run.Views;
import dev.assay.study.schema.Format;
import dev.assay.study.schema.MissingComponent;
import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs the steps of a finished run again in a scratch folder, and compares each step's files with
 * the stored ones. A step that needs a component which this release lacks is left out, and its
 * stored files are taken as given, so that the later steps can still be checked.
 */
final class Rederivation implements Closeable {
  private final Run stored;
  private final Map<String, String> digests;
  private final boolean sameViews;
  private final Path folder = Files.createTempDirectory("assay-audit");
  private final RunStore scratch = new LocalStore(folder);
  private final Set<String> given = new HashSet<>();
  private final Set<String> reworded = new HashSet<>();
  private final List<StepOutcome> outcomes = new ArrayList<>();
  private final List<Problem> problems = new ArrayList<>();

  /** The files that steps derive, less those that have been compared or taken as given. */
  private final NavigableSet<String> unexplained = new TreeSet<>();

  /** What was lacking for the step that writes the parts of tables, which no run keeps. */
  private @Nullable String partsLack;

  /**
   * Prepares to check a run.
   *
   * @param sameViews whether its sentences are in this release's wording, and so must match too
   */
  Rederivation(Run stored, Checksums found, boolean sameViews) throws IOException {
    this.stored = stored;
    this.digests = found.digests();
    this.sameViews = sameViews;
    stored.attempt().inputs().keySet().forEach(path -> given.add(stored.copyOf(path)));
    Stream.ofNullable(stored.prereg().labels())
        .map(LabelTable::copy)
        .filter(digests::containsKey)
        .forEach(given::add);
    if (!stored.spec().isRecorded()) {
      digests.keySet().stream().filter(RunFolder::isTrajectory).forEach(given::add);
    }
    digests.keySet().stream()
        .filter(path -> isDerived(path) && !given.contains(path) && !StrayFiles.isStray(path))
        .forEach(unexplained::add);
  }

  /** Runs every step that can be run, and returns the problems of the first that differs. */
  List<Problem> check() throws IOException {
    List<Step> plan = StudyPlan.of(stored);
    Run run = stored.through(new OverlayStore(scratch, stored.store(), given));
    for (Step step : plan) {
      // The run's own hypotheses.csv is written twice, and the last step's version is kept.
      boolean last = step.equals(plan.get(plan.size() - 1));
      Predicate<String> own =
          path -> step.access().mayWrite(path) && (last || !path.equals(RunFolder.HYPOTHESES));
      outcomes.add(
          problems.isEmpty()
              ? check(run, step, own)
              : new StepOutcome(step.name(), State.NOT_REACHED, null));
    }
    if (problems.isEmpty()) {
      unexplained.forEach(path -> tampered(path, 1, "the stage writes no such file"));
    }
    return problems;
  }

  private StepOutcome check(Run run, Step step, Predicate<String> own) throws IOException {
    String lacks =
        partsLack != null && step.access().mayReadUnder(RunFolder.PARTS)
            ? partsLack
            : unknownInputs(step);
    try {
      if (lacks == null) {
        step.run(run, step.unit().parts(run));
        compare(own);
      }
    } catch (MissingComponent missing) {
      lacks = missing.getMessage();
    } catch (Refusal refusal) {
      if (refusal.problems().stream().anyMatch(problem -> problem.code() != Code.TAMPERED)) {
        throw refusal;
      }
      problems.addAll(refusal.problems());
    }
    if (lacks == null) {
      return new StepOutcome(
          step.name(), problems.isEmpty() ? State.REDERIVED : State.DIFFERS, null);
    }
    scratch.delete(scratch.list("").stream().filter(own).toList());
    unexplained.stream().filter(own).forEach(given::add);
    unexplained.removeIf(own);
    if (step.access().mayWrite(RunFolder.PARTS + "/")) {
      partsLack = lacks;
    }
    return new StepOutcome(step.name(), State.LEFT_OUT, lacks);
  }

  /**
   * Only a plug-in's schema says which of its settings name files. Without it, the digests that
   * identify trajectories and repeats cannot be computed, and only resampling needs none of them.
   */
  private @Nullable String unknownInputs(Step step) {
    Lock lock = stored.lock();
    List<String> missing = lock.revisions().missing();
    if (missing.isEmpty() || step.unit() == Step.Unit.BLOCK) {
      return null;
    }
    Set<String> unknown = new HashSet<>(lock.inputs().keySet());
    Format.named("spec")
        .resolve(lock.spec())
        .inputs()
        .forEach(input -> input.among(lock.inputs().keySet()).forEach(unknown::remove));
    return unknown.isEmpty() ? null : "the schema of " + String.join(", ", missing);
  }

  private void compare(Predicate<String> own) throws IOException {
    NavigableSet<String> paths = new TreeSet<>();
    Stream.concat(scratch.list("").stream(), unexplained.stream())
        .filter(own.and(Rederivation::isDerived))
        .forEach(paths::add);
    unexplained.removeAll(paths);
    for (String path : paths) {
      if (!scratch.exists(path)) {
        tampered(path, 1, "the stage writes no such file");
      } else if (!digests.containsKey(path)) {
        tampered(path, 1, "the stage writes this file, but it is missing");
      } else if (!Sha256.of(scratch.open(path)).equals(digests.get(path))) {
        if (!sameViews
            && Views.sameResults(path, stored.store(), scratch)
            && keepsRegisteredCaveats(path)) {
          reworded.add(path);
        } else {
          tampered(
              path,
              firstDifference(path),
              "from this line, the file does not follow from the lock and the stage before");
        }
      }
    }
  }

  private static boolean isDerived(String path) {
    return RunFolder.isInStage(path) || path.equals(RunFolder.HYPOTHESES);
  }

  /** A registered caveat is the author's own sentence, which no release rewords. */
  private boolean keepsRegisteredCaveats(String path) throws IOException {
    return !path.endsWith(RunFolder.HYPOTHESES)
        || HypothesesCsv.read(stored.store(), path).stream()
            .allMatch(
                line ->
                    stored.prereg().caveats().stream()
                        .filter(caveat -> caveat.hypotheses().contains(line.get(Field.HYPOTHESIS)))
                        .allMatch(
                            caveat -> line.get(Field.CAVEATS).contains(caveat.text().strip())));
  }

  private long firstDifference(String path) throws IOException {
    long line = 1;
    try (InputStream theirs = new BufferedInputStream(stored.store().open(path));
        InputStream ours = new BufferedInputStream(scratch.open(path))) {
      for (int next = ours.read(); next >= 0 && next == theirs.read(); next = ours.read()) {
        line += next == '\n' ? 1 : 0;
      }
    }
    return line;
  }

  private void tampered(String path, long line, String how) {
    problems.add(AuditFindings.tampered(stored.store(), path, line, how));
  }

  List<StepOutcome> outcomes() {
    return outcomes;
  }

  /** Whether any stored sentence differs from the one that this release writes. */
  boolean isReworded() {
    return !reworded.isEmpty();
  }

  /**
   * The run with this release's sentences in place of any others. It can be read until this is
   * closed.
   */
  Run inOwnWords() {
    Set<String> kept = new HashSet<>(digests.keySet());
    kept.removeAll(reworded);
    return stored.through(new OverlayStore(scratch, stored.store(), kept));
  }

  @Override
  public void close() throws IOException {
    scratch.delete(scratch.list(""));
    folder.toFile().delete();
  }
}
