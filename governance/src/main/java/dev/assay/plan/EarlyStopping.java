package dev.assay.plan;

import static java.util.Objects.requireNonNull;

import dev.assay.analysis.stage.InterimLooks;
import dev.assay.execution.arms.Worker;
import dev.assay.governance.Adjudication;
import dev.assay.outcome.Window;
import dev.assay.run.Run;
import dev.assay.run.Stop;
import dev.assay.task.TaskFiles;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Runs a study's tasks in their frozen order, a few at a time, until its predictions are settled,
 * and stores where it stopped. Each look takes the plan's own steps, with their own limits on what
 * they may read.
 *
 * @param eachLook the steps from the first call to the scores
 * @param gathering the steps that then join the scores
 */
record EarlyStopping(List<Step> eachLook, List<Step> gathering) implements Serializable {
  /** Does one step on some parts. */
  @FunctionalInterface
  private interface Doer {
    void run(Step step, Run run, List<Integer> parts) throws IOException;
  }

  /** Finds the stop again from the stored replies. */
  void replay(Run run) throws IOException {
    run(run, Step::run);
  }

  /** A look has few tasks and waits for all of them, so one worker makes every call. */
  void call(Run run, Worker worker) throws IOException {
    if (worker.index() == 0) {
      try (Worker.Session session = new Worker.Session()) {
        Worker only = new Worker(0, 1, worker.site(), session);
        run(
            run,
            (step, own, parts) -> {
              if (step.calls() == null) {
                step.run(own, parts);
              } else {
                step.call(own, only, parts);
              }
            });
      }
    }
  }

  private void run(Run shared, Doer doer) throws IOException {
    try (InterimStore store = new InterimStore(shared.store())) {
      Run run = shared.through(store);
      InterimLooks looks = new InterimLooks(run);
      int every = requireNonNull(run.prereg().analysis().stopping()).every();
      int[] places = store.read(Window.PLACES, int[].class);
      int size = TaskFiles.batchSize(run.spec());
      Window done = new Window(0, 0, looks.planned());
      do {
        Window look =
            new Window(done.to(), Math.min(done.planned(), done.to() + every), done.planned());
        look.write(store);
        List<Integer> batches =
            IntStream.range(0, places.length)
                .filter(task -> look.holds(places[task]))
                .map(task -> task / size)
                .distinct()
                .boxed()
                .toList();
        for (Step step : eachLook) {
          doer.run(step, run, step.unit() == Step.Unit.BATCH ? batches : step.unit().parts(run));
          if (Stop.read(store).isPresent()) {
            return;
          }
        }
        looks.add(batches);
        done = new Window(0, look.to(), look.planned());
      } while (done.endsEarly() && !isSettled(run, looks, done));
      done.write(shared.store());
    }
  }

  /**
   * Governance reads every trajectory so far, so it is asked only when the figures alone would stop
   * the run.
   */
  private boolean isSettled(Run run, InterimLooks looks, Window done) throws IOException {
    if (!looks.settled(done.to(), row -> null)) {
      return false;
    }
    done.write(run.store());
    for (Step step :
        Stream.concat(eachLook.stream(), gathering.stream())
            .filter(each -> each.calls() == null)
            .toList()) {
      step.run(run, step.unit().parts(run));
    }
    return looks.settled(done.to(), Adjudication.faults(run)::get);
  }
}
