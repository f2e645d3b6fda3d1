package dev.assay.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.io.json.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class PowerTest {
  @TempDir Path root;

  private static JsonNode curve(Lab lab, String... options) throws IOException {
    String out =
        lab.on(
                "power",
                Stream.concat(Stream.of("--format", "json"), Stream.of(options))
                    .toArray(String[]::new))
            .passes()
            .out();
    return Json.read(out.getBytes(UTF_8), JsonNode.class).at("/rows/0/curve");
  }

  private static JsonNode at(JsonNode curve, int units) {
    return curve
        .path("sizes")
        .valueStream()
        .filter(size -> size.path("units").asInt() == units)
        .findFirst()
        .orElseThrow();
  }

  /** A pilot of 200 tasks, of which b alone solves 40 and a alone 20. */
  private Lab piloted(String cluster) {
    Lab lab =
        new Lab(root)
            .registers(Lab.prereg("help"))
            .spec(Lab.RECORDED.replace("arms:", "  - {file: ../data/p.csv, pilot: true}\narms:"))
            .write(
                "data/p.csv",
                Lab.table(
                    "task,arm,correct," + cluster,
                    200,
                    i ->
                        "t%d,a,%d,c%d\nt%d,b,%d,c%d"
                            .formatted(i, i < 20 ? 1 : 0, i / 10, i, i >= 160 ? 1 : 0, i / 10)));
    lab.on("run", "--pilot").passes();
    return lab;
  }

  // (1.959964 + 0.841621)^2 * (1/9) / 0.03^2 = 969
  @Test
  void theTextbookCaseNeedsAbout969Tasks() throws IOException {
    JsonNode curve =
        curve(
            new Lab(root).recorded(),
            "--effect",
            "0.03",
            "--spread",
            "0.333333",
            "--simulations",
            "2000");
    assertThat(curve.path("needed").asInt()).isCloseTo(969, withinPercentage(6));
    assertThat(at(curve, 400).path("supported").asDouble()).isCloseTo(0.437, within(0.035));
    assertThat(at(curve, 400).path("false_support").asDouble()).isCloseTo(0.025, within(0.011));
  }

  // The same formula, with an effect of 0.01.
  @Test
  void aSizeBeyondThoseSimulatedIsExtrapolatedAndSaysSo() throws IOException {
    JsonNode curve =
        curve(
            new Lab(root).recorded(),
            "--effect",
            "-0.01",
            "--spread",
            "0.333333",
            "--simulations",
            "100");
    assertThat(curve.path("needed").asInt()).isCloseTo(8721, withinPercentage(4));
    assertThat(List.of(curve.path("right").asText(), curve.path("extrapolated").asText()))
        .containsExactly("REFUTED", "true");
  }

  // The pilot's differences have mean 0.1 and variance 0.29, so the formula gives 228.
  @Test
  void aPilotGivesTheEffectAndTheSpread() throws IOException {
    Lab lab = piloted("note");
    assertThat(curve(lab).path("needed").asInt()).isCloseTo(228, withinPercentage(12));
    assertThat(curve(lab, "--effect", "0.2").path("needed").asInt())
        .isCloseTo(57, withinPercentage(20));
  }

  @Test
  void clustersAreDrawnWhole() throws IOException {
    JsonNode curve = curve(piloted("cluster"), "--simulations", "300");
    assertThat(curve.path("unit").asText()).isEqualTo("cluster");
    assertThat(curve.path("needed").asInt()).isCloseTo(228, withinPercentage(20));
  }

  @Test
  void aGeneratedStudyShowsItsOwnSizeAtTheCorrectedLevel() {
    Lab lab =
        new Lab(root)
            .generated()
            .append(
                "prereg/s.yaml",
                "  - {id: H2, statement: S., estimate: accuracy(a), predict: {above: 0.1}}\n");
    lab.on("run", "--pilot").passes();
    assertThat(lab.on("power", "--hypothesis", "H2", "--simulations", "100").passes().out())
        .contains("level of 97.50%, from a pilot of 10 tasks", "give SUPPORTED a chance of 80%")
        .containsPattern("(?m)^12 .*as in the spec");
    lab.edit("specs/s.yaml", "Be careful", "Be quick").on("power").fails(2, "other arms");
  }

  @Test
  void whatCannotBePlannedIsRefused() {
    Lab lab = new Lab(root).generated();
    lab.on("power").fails(2, "no finished pilot");
    lab.on("power", "--spread", "1").fails(2, "needs an --effect");
    lab.on("power", "--hypothesis", "H2").fails(2, "Did you mean 'H1'");
    lab.on("run", "--pilot").passes();
    lab.edit("prereg/s.yaml", "accuracy(b) -", "success(b) -")
        .on("power")
        .fails(2, "as it now stands");
  }
}
