package dev.assay.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.analysis.row.Field;
import dev.assay.io.json.Json;
import dev.assay.provider.spi.Reply;
import dev.assay.provider.spi.Usage;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.csv.CSVFormat;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LabelsTest {
  private static final String PREREG = "prereg/s.yaml";
  private static final String LABELS = "data/labels.csv";
  private static final String NEEDED = "runs/s/3-scores/to-label.csv";

  @TempDir Path root;

  /**
   * Both arms are right on the even sums. The careful arm bluffs on the rest, and is passed for it.
   */
  private Lab live() {
    Lab lab =
        new Lab(root)
            .write("data/sums.csv", SumsStudy.sums(60))
            .registers(
                Lab.prereg("system")
                    + "  - {id: spend, statement: Tokens., estimate: tokens(b)}\n"
                    + "labels: {file: ../data/labels.csv, count: 30}\n")
            .spec(
                """
                format: 1
                study: s
                prereg: ../prereg/s.yaml
                tasks:
                  - {family: dataset, file: ../data/sums.csv, id: id, grader: contains, input: "{{q}}", key: k}
                models: {m: {provider: listening, log: '%s', retries: 0}}
                arms:
                  a: {}
                  b: {system: Be careful.}
                """
                    .formatted(root));
    ListeningProvider.script(
        root,
        request -> {
          int sum = SumsStudy.number(request) + 1000;
          return new Reply(
              sum % 2 == 0 ? "=" + sum : request.messages().size() > 1 ? "Maybe 7, or " + sum : "7",
              new Usage(20 + sum % 7, 5));
        });
    lab.frozen().on("run").fails(3, "60 of 60 reference labels", "--export");
    return lab;
  }

  private Lab.Result label(Lab lab, String option, String file) {
    return lab.assay("label", lab.path("runs/s"), option, lab.path(file));
  }

  /** Labels the first items as a person would, and saves them as a German spreadsheet does. */
  private void fill(Lab lab, int count) throws IOException {
    StringBuilder saved = new StringBuilder("\uFEFFItem;Label;Note\r\n");
    CSVFormat.RFC4180
        .builder()
        .setHeader()
        .get()
        .parse(new StringReader(lab.read("items.csv").substring(1)))
        .stream()
        .limit(count)
        .forEach(
            item ->
                saved.append(
                    item.get("item")
                        + ";"
                        + (item.get("reply").equals("'=" + item.get("reference")) ? "1,0" : "0,0")
                        + ";\r\n"));
    lab.write("filled.csv", saved.toString());
  }

  private Lab labelled() throws IOException {
    Lab lab = live();
    label(lab, "--export", "items.csv").passes();
    fill(lab, 60);
    label(lab, "--import", "filled.csv").passes();
    return lab.ran();
  }

  @Test
  void blindLabelsRemoveAGainThatTheGraderInvented() throws IOException {
    Lab lab = live();
    assertThat(lab.show(Field.VERDICT, Field.VALUE)).containsExactly("PENDING", "PENDING");
    label(lab, "--export", "items.csv").passes();
    assertThat(lab.read("items.csv"))
        .startsWith("\uFEFFitem,question,reference,reply,label\n")
        .doesNotContain("careful", ",a,", ",b,")
        .hasLineCount(61);
    label(lab, "--export", "items.csv").fails(2, "may hold labels");

    lab.write(LABELS, "task,arm,trial,label,note\nq999,a,1,1,mine\n");
    fill(lab, 45);
    assertThat(label(lab, "--import", "filled.csv").passes().out()).contains("15 of the 60");
    lab.on("run").fails(3, "15 of 60");
    fill(lab, 60);
    label(lab, "--import", "filled.csv").passes();
    assertThat(lab.read(LABELS)).contains("q999,a,1,1,,mine").hasLineCount(62);

    assertThat(lab.on("run").passes().out()).contains("kappa");
    assertThat(lab.show(Field.VERDICT, Field.METHOD, Field.N_EFFECTIVE, Field.STANDING))
        .containsExactly("INCONCLUSIVE ppi 30 confirmatory", "REPORTED expanded 60 confirmatory");
    assertThat(lab.rows().get(0).get(Field.VALUE)).isEqualTo("0.000000");
    assertThat(lab.read("runs/s/5-verdict/agreement.csv"))
        .contains("a,30,1.000000,1.000000")
        .containsPattern("b,30,0.[3-6]\\d+,0.000000");
    assertThat(ListeningProvider.drain(root)).hasSize(120);
    LiveStudy.assertAudited(lab);
  }

  @Test
  void labelsThatChangeAfterAVerdictWeakenOnlyTheRowsThatReadThem() throws IOException {
    Lab lab = labelled();
    lab.write(LABELS, lab.read(LABELS).replace(",b,1,0,", ",b,1,1,"));
    lab.on("check").fails(1, "[drift]", "labels.csv");
    lab.on("run").fails(1, "[drift]");
    lab.on("amend", "--reason", "We had been too strict.").passes();
    assertThat(lab.ran().show(Field.VERDICT, Field.STANDING))
        .containsExactly("SUPPORTED amended", "REPORTED confirmatory");
    LiveStudy.assertAudited(lab);
    lab.append(LABELS, "\n").on("check").fails(1, "[drift]");
  }

  @Test
  void labelsAreNotTakenForOtherReplies() throws IOException {
    Lab lab = labelled().delete("runs");
    ListeningProvider.script(root, request -> new Reply("Another reply.", new Usage(20, 5)));
    lab.on("run").fails(3, "60 were given for other replies");
    label(lab, "--import", "filled.csv").fails(2, "filled.csv:2", "Export the items again");
  }

  private Lab recorded() {
    return new Lab(root)
        .recorded()
        .append(PREREG, "labels: {file: ../data/labels.csv, count: 20}\n");
  }

  @Test
  void aRecordedStudyTakesAFilledInListAndRefusesBadRows() throws IOException {
    Lab lab = recorded().frozen();
    lab.on("run").fails(3, "to-label.csv");
    label(lab, "--export", "items.csv").fails(2, "keeps no replies");
    String filled = lab.read(NEEDED).replace(",\n", ",1\n");
    String first = filled.lines().toList().get(1);
    lab.write(LABELS, filled + first + "\n").on("run").fails(2, "labels.csv:42", "also on line 2");
    lab.write(LABELS, filled.replaceFirst(",1\n", ",5\n"))
        .on("run")
        .fails(2, "labels.csv:2", "not from 0 to 1");
    lab.write(LABELS, filled.replace("label", "score")).on("run").fails(2, "no column 'label'");
    assertThat(lab.write(LABELS, filled).ran().show(Field.VALUE, Field.METHOD))
        .containsExactly("0.000000 ppi");
    LiveStudy.assertAudited(lab);

    lab.edit("runs/s/1-tasks/inputs/labels.csv", first, first.replaceFirst("1$", "0"));
    new Forger(lab).redoLedgerAndSums();
    lab.assay("audit", lab.path("runs/s")).fails(1, "[tampered]");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          count: 20                 | count: 41                    | only 40 tasks
          count: 20                 | count: 19                    | 20
          count: 20                 | count: 20, measure: score    | would have no effect
          resamples: 1000           | interval: exact              | an interval of their own
          accuracy(b) - accuracy(a) | accuracy(b) / accuracy(a)    | multiplies or divides
          format: 1                 | 'format: 1\\nranking: {metric: success, over: arms}' | uncorrected
          format: 1                 | 'format: 1\\nmetrics: {best: {max: correct}}' | reads it in another way
          """)
  void whatTheyCannotSupportIsRefusedWithTheReason(String from, String to, String reason) {
    recorded().edit(PREREG, from, to.translateEscapes()).on("check").fails(2, "[invalid]", reason);
  }

  @Tag("slow")
  @Test
  void powerFallsAsTheJudgeAgreesLess() throws IOException {
    Lab lab = recorded().edit(PREREG, "count: 20", "count: 100");
    List<Double> chances = new ArrayList<>();
    for (String kappa : List.of("0.95", "0.2")) {
      JsonNode sizes =
          Json.read(
                  lab.on(
                          "power",
                          "--effect",
                          "0.1",
                          "--spread",
                          "0.45",
                          "--kappa",
                          kappa,
                          "--simulations",
                          "100",
                          "--format",
                          "json")
                      .passes()
                      .out()
                      .getBytes(UTF_8),
                  JsonNode.class)
              .at("/rows/0/curve/sizes");
      chances.add(sizes.path(sizes.size() - 1).path("supported").asDouble());
    }
    assertThat(chances.get(0)).isGreaterThan(0.79);
    assertThat(chances.get(1)).isBetween(0.3, 0.7);
  }
}
