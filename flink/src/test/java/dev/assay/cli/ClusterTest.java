package dev.assay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.trajectory.Trajectory;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Studies on a JobManager and two TaskManagers, which the tests share. */
@Tag("slow")
@Timeout(300)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ClusterTest {
  private static final String VERDICTS = "runs/s/hypotheses.csv";
  private static final String SPEC = "specs/s.yaml";
  private static Cluster cluster;
  @TempDir Path root;

  @BeforeAll
  static void start(@TempDir Path folder) throws Exception {
    cluster = Cluster.start(folder, Map.of());
  }

  @AfterAll
  static void stop() throws Exception {
    long master = cluster.pid("jobmanager");
    cluster.stop();
    assertThat(Cluster.listening(master)).isEmpty();
  }

  private static Lab.Result onCluster(Lab lab) {
    return lab.on("run", "--runner", "flink", "--", "--flinkMaster=" + cluster.address());
  }

  private Lab study(String kind, String folder) {
    Lab lab = new Lab(root.resolve(folder));
    if (kind.equals("recorded")) {
      return lab.recorded().frozen();
    }
    lab.generated().edit(SPEC, "count: 12", "count: 600");
    if (kind.equals("stopping")) {
      lab.edit("prereg/s.yaml", "resamples: 1000", "stopping: {every: 20}")
          .edit("prereg/s.yaml", "above: 0", "above: -0.2");
    }
    return lab.frozen();
  }

  private static void assertSame(Lab lab, Lab direct) {
    assertThat(lab.root.resolve(VERDICTS)).hasSameBinaryContentAs(direct.root.resolve(VERDICTS));
    LiveStudy.assertAudited(lab);
  }

  @Test
  void listensOnLoopbackAlone() throws Exception {
    for (String member : List.of("jobmanager", "taskmanager-1", "taskmanager-2")) {
      assertThat(Cluster.listening(cluster.pid(member)))
          .isNotEmpty()
          .allMatch(address -> address.contains("127.0.0.1"));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"generated", "recorded", "stopping"})
  void everyRunnerWritesTheSameBytes(String kind) {
    Lab direct = study(kind, "direct").ran();
    LiveStudy.assertAudited(direct);
    assertThat(direct.read(VERDICTS).contains("stopped early")).isEqualTo(kind.equals("stopping"));
    Lab embedded = study(kind, "embedded");
    embedded.on("run", "--runner", "flink", "--", "--parallelism=3").passes();
    assertSame(embedded, direct);
    Lab remote = study(kind, "cluster");
    onCluster(remote).passes();
    assertSame(remote, direct);
  }

  @Test
  void flinksOwnClientRunsTheJobJarButNotDetached() throws Exception {
    Lab lab = study("generated", "jar");
    assertThat(flinkRun(lab, "-d").err()).contains("Leave out -d");
    assertThat(lab.list("runs")).isEmpty();
    assertThat(flinkRun(lab, "-p", "2").passes().out()).contains("Job has been submitted", "H1");
    assertSame(lab, study("generated", "direct").ran());
  }

  private static Lab.Result flinkRun(Lab lab, String... options) throws Exception {
    List<String> command =
        new ArrayList<>(
            List.of(
                System.getProperty("java.home") + "/bin/java",
                "-XX:TieredStopAtLevel=1",
                "--add-opens=java.base/java.util=ALL-UNNAMED",
                "-cp",
                Cluster.MODULE + "/target/cluster/*",
                "org.apache.flink.client.cli.CliFrontend",
                "run"));
    command.addAll(List.of(options));
    command.addAll(
        List.of(
            Cluster.MODULE + "/target/assay-flink-job.jar",
            "run",
            lab.path(SPEC),
            "--runner",
            "flink"));
    ProcessBuilder client = new ProcessBuilder(command);
    client.environment().put("FLINK_CONF_DIR", cluster.folder().toString());
    return Cluster.run(client);
  }

  @Test
  void theCapHoldsWithAKeyThatOnlyWorkersHave() throws IOException {
    try (ChatServer server = new ChatServer(this::answerOnceBothWorkersHaveClaimed)) {
      Lab lab =
          server
              .study(root, "concurrency: 8, max_tokens: 50, api_key_env: ASSAY_TEST_NO_KEY")
              .append(SPEC, "cost_cap: {tokens: 11000}\n")
              .frozen();
      onCluster(lab).fails(3, "on a worker", "ASSAY_TEST_NO_KEY");
      assertThat(server.requests()).isZero();
      onCluster(lab.edit(SPEC, "ASSAY_TEST_NO_KEY", Cluster.KEY_NAME)).fails(3, "cost cap");
      // The cap pays for 100 calls, less the room that each crew keeps for one at its worst.
      assertThat(server.asked())
          .hasSizeBetween(50, 100)
          .allMatch(asked -> asked.key().equals(Cluster.KEY));
      assertThat(lab.list("runs/s/spend")).as("a purse for each crew").hasSize(2);
      assertThat(lab.list("")).noneMatch(file -> lab.read(file).contains(Cluster.KEY));
    }
  }

  /** Without this wait, the worker that starts first can spend the whole cap alone. */
  private ChatServer.Answer answerOnceBothWorkersHaveClaimed(ChatServer.Asked asked) {
    File claims = root.resolve("runs/s/spend").toFile();
    long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(30);
    while (claims.list((folder, name) -> name.endsWith(".json")).length < 2
        && System.nanoTime() < deadline) {
      LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(50));
    }
    return Gate.answer(asked);
  }

  @Test
  void workersThatSeeAnotherFolderDoNothing() throws Exception {
    Lab lab = new Lab(root).generated().frozen();
    // This path names a different folder in each process, as an unshared one does on each machine.
    Cluster.run(
            lab.process(
                List.of("-XX:TieredStopAtLevel=1"),
                List.of(
                    "run",
                    SPEC,
                    "--out",
                    "/proc/self/cwd/runs",
                    "--runner",
                    "flink",
                    "--",
                    "--flinkMaster=" + cluster.address())))
        .fails(3, "a worker cannot see the run folder");
    assertThat(cluster.folder().resolve("runs")).doesNotExist();
  }

  @Test
  @Order(Integer.MAX_VALUE)
  void aKilledTaskManagerRepeatsOnlyWhatWasInFlight() throws Exception {
    int threads = 4;
    Gate gate = new Gate(10, threads);
    try (ChatServer server = new ChatServer(gate)) {
      Lab lab = server.study(root.resolve("cluster"), "concurrency: " + threads).frozen();
      CompletableFuture<Lab.Result> run = CompletableFuture.supplyAsync(() -> onCluster(lab));
      gate.awaitFull();
      ProcessHandle victim = ProcessHandle.of(cluster.pid("taskmanager-1")).orElseThrow();
      victim.destroyForcibly();
      Map<String, String> finished =
          lab.list("runs/s/" + Trajectory.FOLDER).stream()
              .collect(Collectors.toMap(file -> file, lab::read));
      gate.open();
      run.get().passes();

      List<ChatServer.Asked> asked = server.asked();
      List<String> repeats = openings(asked);
      Lab direct = server.study(root.resolve("direct"), "concurrency: " + threads).frozen().ran();
      openings(server.asked().subList(asked.size(), server.requests())).forEach(repeats::remove);
      assertThat(repeats).as("conversations that were begun twice").isEmpty();
      assertThat(asked.size() - LiveStudy.CALLS)
          .as("the calls in flight on the killed worker")
          .isEqualTo(threads / 2);
      assertThat(finished)
          .isNotEmpty()
          .allSatisfy((file, text) -> assertThat(lab.read(file)).isEqualTo(text));
      assertSame(lab, direct);
    }
  }

  /** The first request of each conversation. */
  private static List<String> openings(List<ChatServer.Asked> asked) {
    return asked.stream()
        .map(each -> each.body().path("messages"))
        .filter(messages -> !messages.findValuesAsText("role").contains("assistant"))
        .map(Object::toString)
        .collect(Collectors.toCollection(ArrayList::new));
  }
}
