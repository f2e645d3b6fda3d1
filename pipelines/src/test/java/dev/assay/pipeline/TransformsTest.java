package dev.assay.pipeline;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.io.file.TextFiles;
import dev.assay.ledger.Attempt;
import dev.assay.lock.Lock;
import dev.assay.pipeline.Part.KeyBatch;
import dev.assay.pipeline.Part.ReplicateBlock;
import dev.assay.pipeline.Part.ScoredBatch;
import dev.assay.pipeline.Part.TaskBatch;
import dev.assay.pipeline.Part.TrajectoryBatch;
import dev.assay.pipeline.Part.WholeRun;
import dev.assay.plan.StudyPlan;
import dev.assay.run.LocalStore;
import dev.assay.run.Run;
import dev.assay.run.Stop;
import dev.assay.workspace.Study;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.PipelineResult;
import org.apache.beam.sdk.metrics.MetricResult;
import org.apache.beam.sdk.testing.PAssert;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionTuple;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/** Each transform in a pipeline of its own, on the files that the one before it stored. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class TransformsTest {
  @TempDir static Path folder;
  private static SmallRun small;
  private Pipeline pipeline;

  @BeforeAll
  static void write() throws IOException {
    small = SmallRun.in(folder);
  }

  @BeforeEach
  void start() throws IOException {
    pipeline = small.pipeline();
  }

  private <T extends Part> PCollection<T> given(Part.Type<T> type, Integer... numbers) {
    return pipeline.apply(
        type.type().getSimpleName(),
        Create.of(Stream.of(numbers).map(type.create()::apply).toList()).withCoder(type.coder()));
  }

  private static List<String> stored(String folder) throws IOException {
    return small.run().store().list(folder);
  }

  private PipelineResult run() {
    PipelineResult result = pipeline.run();
    assertThat(result.waitUntilFinish()).isEqualTo(PipelineResult.State.DONE);
    return result;
  }

  @Test
  @Order(1)
  void generateTasksEmitsTasksAndKeysApart() throws IOException {
    PCollectionTuple generated =
        given(WholeRun.TYPE, 0).apply(new GenerateTasks(small.graph("tasks")));
    PAssert.that(generated.get(GenerateTasks.TASKS))
        .containsInAnyOrder(new TaskBatch(0), new TaskBatch(1));
    PAssert.that(generated.get(GenerateTasks.KEYS))
        .containsInAnyOrder(new KeyBatch(0), new KeyBatch(1));
    run();
    assertThat(stored("1-tasks")).contains("1-tasks/tasks-00001.jsonl", "1-tasks/keys-00001.jsonl");
  }

  @Test
  @Order(2)
  void runArmsPlaysEachTaskOnceAcrossTheWorkers() throws IOException {
    PAssert.that(given(TaskBatch.TYPE, 0, 1).apply(new RunArms(small.graph("arms"))))
        .containsInAnyOrder(new TrajectoryBatch(0), new TrajectoryBatch(1));
    run();
    assertThat(stored("2-arms/trajectories")).hasSize(251);
  }

  @Test
  @Order(3)
  void cueReleasesTheTasksToTheSecondWave() throws IOException {
    PCollection<TaskBatch> cued =
        given(TrajectoryBatch.TYPE, 0, 1)
            .apply(new Cue(small.graph("cues", "thresholds"), given(KeyBatch.TYPE, 0, 1)));
    PAssert.that(cued).containsInAnyOrder(new TaskBatch(0), new TaskBatch(1));
    cued.apply(new RunArms(small.graph("cued-arms", "rows")));
    run();
    assertThat(stored("2-arms/trajectories")).hasSize(502);
  }

  @Test
  @Order(4)
  void aBatchIsNotScoredWithoutItsKeys() throws IOException {
    PAssert.that(
            given(TrajectoryBatch.TYPE, 0, 1)
                .apply(new ScoreTurns(small.graph("scores"), given(KeyBatch.TYPE, 1))))
        .containsInAnyOrder(new ScoredBatch(1));
    run();
    assertThat(stored("3-scores"))
        .contains("3-scores/outcomes-00001.jsonl")
        .doesNotContain("3-scores/outcomes-00000.jsonl");
  }

  @Test
  @Order(5)
  void scoreTurnsScoresABatchOnceThoughItArrivesTwice() {
    PAssert.that(
            given(TrajectoryBatch.TYPE, 0, 1, 1)
                .apply(
                    new ScoreTurns(
                        small.graph("scores", "tables", "samples"), given(KeyBatch.TYPE, 0, 1))))
        .containsInAnyOrder(new ScoredBatch(0), new ScoredBatch(1));
    assertThat(run().metrics().allMetrics().getCounters())
        .filteredOn(counter -> counter.getName().getName().equals("scores.parts"))
        .extracting(MetricResult::getCommitted)
        .containsExactly(2L);
  }

  @Test
  @Order(6)
  void bootstrapEmitsEveryBlock() throws IOException {
    PAssert.that(
            given(ScoredBatch.TYPE, 0, 1)
                .apply(new Bootstrap(small.graph("replicates", "estimates"))))
        .containsInAnyOrder(new ReplicateBlock(0), new ReplicateBlock(1));
    run();
    assertThat(stored("4-bootstrap")).hasSize(3);
  }

  @Test
  @Order(7)
  void verdictRulesOnce() throws IOException {
    PAssert.that(given(ReplicateBlock.TYPE, 0, 1).apply(new Verdict(small.graph("verdicts"))))
        .containsInAnyOrder(new WholeRun(0));
    run();
    assertThat(new String(small.run().store().bytes("hypotheses.csv"), UTF_8)).contains("REPORTED");
  }

  @Test
  @Order(8)
  void aStoppedRunEmitsNothing() throws IOException {
    Stop.INTERRUPTED.write(small.run().store());
    PAssert.that(given(TaskBatch.TYPE, 0, 1).apply(new RunArms(small.graph("arms")))).empty();
    run();
  }

  @Test
  @Order(9)
  void readRecordedEmitsTheBatchesOfATable(@TempDir Path other) throws IOException {
    TextFiles.replace(other.resolve("specs/t.csv"), "task,arm,correct\n1,a,1\n");
    TextFiles.replace(
        other.resolve("specs/s.yaml"),
        "{format: 1, study: s, prereg: ../prereg/s.yaml, recorded: [{file: t.csv}], arms: {a:"
            + " {}}}");
    TextFiles.replace(
        other.resolve("prereg/s.yaml"),
        "{format: 1, question: Q, hypotheses: [{id: H1, statement: S, estimate: accuracy(a)}]}");
    Study study = Study.load(other.resolve("specs/s.yaml"));
    Lock lock = Lock.of(study);
    Attempt attempt =
        new Attempt(
            1,
            1,
            false,
            1,
            true,
            lock.inputs(),
            new TreeMap<>(),
            new TreeSet<>(),
            List.of(),
            new TreeMap<>(),
            null,
            null);
    Run run = Run.of(new LocalStore(other.resolve("run")), lock, attempt, study);
    run.store().write(run.copyOf("t.csv"), Files.readAllBytes(other.resolve("specs/t.csv")));
    SmallRun recorded = new SmallRun(run, StudyPlan.of(run), small.venue());
    pipeline = recorded.pipeline();
    PAssert.that(given(WholeRun.TYPE, 0).apply(new ReadRecorded(recorded.graph("tasks"))))
        .containsInAnyOrder(new TrajectoryBatch(0));
    run();
    assertThat(run.store().list("2-arms")).contains("2-arms/recorded-00000.jsonl");
  }
}
