package dev.assay.cli.workflow;

import dev.assay.call.Spend;
import dev.assay.call.SpendLimiter;
import dev.assay.call.StoredBatch;
import dev.assay.execution.arms.Arms;
import dev.assay.execution.arms.Progress;
import dev.assay.execution.arms.Watching;
import dev.assay.execution.grading.Judging;
import dev.assay.outcome.TaskIndex;
import dev.assay.run.Run;
import dev.assay.run.Stage;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Locale;

/** Says how far a run's pipeline has come, by looking into its folder. */
public final class RunProgress {
  private final Run run;
  private final Clock clock;
  private final Instant started;
  private long trajectories;

  public RunProgress(Run run, Clock clock, Instant started) {
    this.run = run;
    this.clock = clock;
    this.started = started;
  }

  public String text() throws IOException {
    for (Stage stage : Stage.values()) {
      if (!run.store().exists(stage.hypotheses())) {
        return switch (stage) {
          case TASKS -> run.spec().isRecorded() ? "reading the recorded files" : "generating tasks";
          case ARMS -> arms();
          case SCORES -> scores();
          case BOOTSTRAP -> "resampling";
          case VERDICT -> "reading verdicts";
        };
      }
    }
    return "finishing";
  }

  private String scores() throws IOException {
    Progress judged = Progress.read(run.store(), Judging.WAVE);
    return judged.played() == 0
        ? "scoring turns"
        : (judged.played() + judged.found())
            + " trajectories judged, "
            + judged.failed()
            + " failed"
            + spend();
  }

  /** How many trajectories the run has if it does not stop early; 0 until its tasks are known. */
  public long planned() throws IOException {
    if (trajectories == 0 && run.store().exists(Stage.TASKS.hypotheses())) {
      trajectories =
          TaskIndex.read(run.store()).tasks().stream()
                  .mapToLong(member -> member.cells().size())
                  .sum()
              * run.spec().trials();
    }
    return trajectories;
  }

  private String arms() throws IOException {
    long planned = planned();
    Progress progress = Progress.read(run.store(), Arms.WAVE);
    long done = progress.played() + progress.found();
    double rate =
        progress.played()
            * 1000.0
            / Math.max(1, Duration.between(started, clock.instant()).toMillis());
    boolean mayStop = run.prereg().analysis().stopping() != null && !run.attempt().pilot();
    Progress more = Progress.read(run.store(), Watching.WAVE);
    if (done >= planned && more.played() > 0) {
      return (more.played() + more.found())
          + " trajectories watched, "
          + more.failed()
          + " failed"
          + spend();
    }
    String line =
        done
            + (mayStop ? " of at most " : "/")
            + planned
            + " done, "
            + progress.failed()
            + " failed";
    int batches = run.store().list(StoredBatch.FOLDER).size();
    if (batches > 0) {
      return line + spend() + ", waiting for " + (batches == 1 ? "a batch" : batches + " batches");
    }
    if (rate == 0) {
      return line + spend();
    }
    long left = (long) ((planned - done) / rate);
    return line
        + String.format(
            Locale.ROOT, ", %.1f/s%s, %d:%02d left", rate, spend(), left / 60, left % 60);
  }

  private String spend() throws IOException {
    Spend spent = SpendLimiter.total(run.store()).spent();
    return spent.tokens() == 0 ? "" : ", " + spent.words();
  }
}
