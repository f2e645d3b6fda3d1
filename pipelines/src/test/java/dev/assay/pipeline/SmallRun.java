package dev.assay.pipeline;

import dev.assay.io.file.TextFiles;
import dev.assay.ledger.Attempt;
import dev.assay.ledger.Safeguards;
import dev.assay.lock.Lock;
import dev.assay.pipeline.spi.Venue;
import dev.assay.plan.Step;
import dev.assay.plan.StudyPlan;
import dev.assay.run.LocalStore;
import dev.assay.run.Run;
import dev.assay.workspace.Study;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.TreeMap;
import java.util.TreeSet;
import org.apache.beam.sdk.Pipeline;

/** A pilot on the simulated model, with two batches of tasks, two waves of arms and two workers. */
record SmallRun(Run run, List<Step> plan, Venue venue) {
  static SmallRun in(Path folder) throws IOException {
    TextFiles.replace(
        folder.resolve("specs/s.yaml"),
        """
        format: 1
        study: s
        prereg: ../prereg/s.yaml
        tasks: [{family: registers, turns: 2, difficulty: 0, pilot: 251}]
        models: {sim: {provider: simulated}}
        arms:
          a: {}
          b: {monitor: {kind: random, match: a}}
        """);
    TextFiles.replace(
        folder.resolve("prereg/s.yaml"),
        """
        format: 1
        question: How often is it right?
        analysis: {resamples: 5000}
        hypotheses: [{id: H1, statement: Sometimes., estimate: accuracy(b)}]
        """);
    Study study = Study.load(folder.resolve("specs/s.yaml"));
    Attempt pilot =
        new Attempt(
            1,
            1,
            true,
            1,
            true,
            new TreeMap<>(),
            new TreeMap<>(),
            new TreeSet<>(),
            List.of(),
            new TreeMap<>(),
            new Safeguards(Safeguards.RULES, null, 0, 0, 0, null),
            null);
    Run run = Run.of(new LocalStore(folder.resolve("run")), Lock.of(study), pilot, study);
    return new SmallRun(
        run,
        StudyPlan.of(run),
        new Direct()
            .prepare(
                List.of(
                    "--targetParallelism=2",
                    "--enforceEncodability=true",
                    "--enforceImmutability=true"),
                ""));
  }

  Pipeline pipeline() throws IOException {
    SharedFolderCheck.name(venue.options());
    SharedFolderCheck.writeMarker(run.store(), venue.options());
    return Pipeline.create(venue.options());
  }

  StepGraph graph(String... names) {
    return new StepGraph(
        run,
        new Workers(venue.keys(), venue.site()),
        plan.stream().filter(step -> List.of(names).contains(step.name())).toList());
  }
}
