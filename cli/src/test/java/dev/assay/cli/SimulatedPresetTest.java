package dev.assay.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.io.json.Json;
import dev.assay.run.LocalStore;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SimulatedPresetTest {
  @TempDir Path root;

  private Lab lab(String folder, String settings) {
    return new Lab(root.resolve(folder))
        .generated()
        .edit("specs/s.yaml", "provider: simulated", "provider: simulated, " + settings);
  }

  @Test
  void theLockHoldsThePresetsValuesAndAWrittenSettingPrevails() throws IOException {
    Lab lab = lab("s", "preset: calibrated, half_length: 50").frozen();

    assertThat(
            new LocalStore(lab.root)
                .read("prereg/s.lock.json", JsonNode.class)
                .at("/spec/models/sim"))
        .isEqualTo(
            Json.read(
                """
                {"provider": "simulated", "preset": "calibrated", "recall": 0.983, "half_length": 50,
                "steepness": 1.6, "middle": 0.997}\
                """
                    .getBytes(UTF_8),
                JsonNode.class));
    assertThat(lab.read("prereg/s.lock.json")).contains("\"provider/simulated\": 2");
  }

  @Test
  void anUnknownPresetIsRefused() {
    lab("s", "preset: calibrate").on("check").fails(2, "preset", "calibrated");
  }

  @Test
  void aStudyFrozenWithRevisionOneMustUpgradeToUseAPreset() throws IOException {
    ReleasedWorkspace old = ReleasedWorkspace.unpack("frozen", root);
    Lab lab =
        old.lab()
            .edit(old.spec(), "provider: simulated", "provider: simulated, preset: calibrated");

    lab.assay("amend", lab.path(old.spec()), "--reason", "It errs later.")
        .fails(2, "needs revision 2 of provider/simulated");
    assertThat(
            lab.assay("amend", lab.path(old.spec()), "--reason", "It errs later.", "--upgrade")
                .passes()
                .out())
        .contains("provider/simulated was frozen as 1 and is now 2");
  }
}
