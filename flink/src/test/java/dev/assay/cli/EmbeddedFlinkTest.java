package dev.assay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.run.Stop;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
@Timeout(300)
class EmbeddedFlinkTest {
  @Test
  void crewsRunAtOnceOnLoopbackAndCtrlCKeepsTheirCalls(@TempDir Path root) throws Exception {
    Gate gate = new Gate(0, 4);
    try (ChatServer server = new ChatServer(gate)) {
      Lab lab = server.study(root, "concurrency: 4").frozen();
      ProcessBuilder command =
          lab.process(
              List.of("-XX:TieredStopAtLevel=1"),
              List.of("run", "specs/s.yaml", "--runner", "flink", "--", "--parallelism=4"));
      // A shell starts its background jobs with Ctrl-C ignored, and Java would inherit that.
      command.command(
          Stream.concat(Stream.of("env", "--default-signal=INT"), command.command().stream())
              .toList());
      Process process = command.redirectOutput(root.resolve("log").toFile()).start();
      try {
        gate.awaitFull();
        assertThat(Cluster.listening(process.pid()))
            .isNotEmpty()
            .allMatch(address -> address.contains("127.0.0.1"));
        Cluster.run(new ProcessBuilder("bash", "-c", "kill -INT " + process.pid())).passes();
        while (process.isAlive() && Stop.read(LiveStudy.store(lab)).isEmpty()) {
          Thread.onSpinWait();
        }
        gate.open();
        assertThat(process.waitFor()).isEqualTo(3);
      } finally {
        process.destroyForcibly();
      }
      assertThat(lab.read("log"))
          .contains("[stopped]", "interrupted")
          .doesNotContain("\tat ", "org.apache", "SLF4J", "WARN");
      LiveStudy.assertAudited(lab.ran());
      assertThat(server.requests()).isEqualTo(LiveStudy.CALLS);
    }
  }
}
