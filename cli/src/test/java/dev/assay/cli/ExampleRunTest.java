package dev.assay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.run.LocalStore;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The committed run stands for those that users have stored, so it is never made again. */
class ExampleRunTest {
  private static final LocalStore EXAMPLE =
      new LocalStore(Path.of(System.getProperty("assay.root"), "runs/example"));

  @Test
  void itPassesTheAuditAloneUntilAVerdictIsEdited(@TempDir Path folder) throws IOException {
    LocalStore copy = new LocalStore(folder.resolve("runs/example"));
    for (String file : EXAMPLE.list("")) {
      copy.write(file, EXAMPLE.bytes(file));
    }
    Lab lab = new Lab(folder);
    assertThat(lab.assay("audit", lab.path("runs/example")).passes().out())
        .contains("every verdict was re-derived");
    lab.edit("runs/example/hypotheses.csv", "INCONCLUSIVE", "SUPPORTED")
        .assay("audit", lab.path("runs/example"))
        .fails(1, "hypotheses.csv:1: error [tampered]");
  }

  @ParameterizedTest
  @ValueSource(strings = {"local-model", "local-memory", "local-monitoring"})
  void aRunOnATrainedModelIsRederivedOffline(String study, @TempDir Path folder) {
    Path run = Path.of(System.getProperty("assay.root"), "runs", study);
    assertThat(new Lab(folder).assay("audit", run.toString(), "--format", "json").passes().out())
        .contains("\"rederived\": true", "\"evidence\": \"live\"")
        .doesNotContain("\"evidence\": \"simulated\"");
  }
}
