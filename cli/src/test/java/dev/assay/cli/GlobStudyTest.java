package dev.assay.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.analysis.row.Field;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class GlobStudyTest {
  @TempDir Path folder;
  private Lab lab;

  @BeforeEach
  void setUp() {
    lab =
        new Lab(folder)
            .spec(Lab.RECORDED.replace("t.csv", "**/*.csv*"))
            .registers(Lab.prereg("help"));
  }

  private static String table(String arm, int solved) {
    return Lab.table(
        "task,arm,correct", 40, i -> "t%d,%s,%d".formatted(i, arm, i < solved ? 1 : 0));
  }

  private void gzip(String file, String text) throws IOException {
    Files.createDirectories(folder.resolve("data"));
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(folder.resolve(file)))) {
      out.write(text.getBytes(UTF_8));
    }
  }

  @Test
  void theFirstRunPinsWhatHasComeSinceTheFreeze() throws IOException {
    lab.frozen().on("run").fails(2, "no file", "*.csv");
    gzip("data/b.csv.gz", table("b", 30));
    lab.write("data/deep/a.csv", table("a", 10)).write("data/gone.csv", "task,arm\nt,c\n");
    lab.edit("prereg/s.yaml", "Does it", "Will it").on("amend", "--reason", "wording").passes();

    assertThat(lab.delete("data/gone.csv").ran().show(Field.VALUE, Field.STANDING))
        .containsExactly("0.500000 attested");
    lab.write("data/notes.txt", "no match").on("check").passes();
    lab.write("data/c.csv", "task,arm\nt,c\n").on("run").fails(1, "drift", "c.csv was added");
    lab.delete("data/c.csv")
        .append("data/deep/a.csv", "x,a,1\n")
        .on("run")
        .fails(1, "drift", "a.csv");
    lab.delete("data/deep").on("run").fails(1, "drift", "a.csv was removed");
    lab.assay("audit", lab.path("runs/s")).passes();
  }

  @Test
  void onlyRowsThatReadAFileOfTheFreezeAreRetrospective() {
    lab.append("prereg/s.yaml", "  - {id: b, statement: s, estimate: accuracy(b)}\n")
        .write("data/a.csv", table("a", 10))
        .frozen();
    lab.on("run").fails(2, "no recorded row belongs to the arm 'b'");

    assertThat(lab.write("data/b.csv", table("b", 30)).ran().show(Field.STANDING))
        .containsExactly("retrospective", "attested");
  }

  @Test
  void aMatchOfTheFreezeCannotGo() {
    lab.write("data/a.csv", table("a", 10))
        .frozen()
        .delete("data/a.csv")
        .write("data/c.csv", table("a", 1))
        .on("check")
        .fails(1, "a.csv was removed");
  }

  @Test
  void anAmendmentTakesInAChangeOfMatchesAndPinsThemAgain() {
    lab.frozen().write("data/a.csv", table("a", 10)).write("data/b.csv", table("b", 30)).ran();
    lab.delete("data/b.csv")
        .write("data/c.csv", table("b", 40))
        .on("amend", "--reason", "rerun")
        .passes();

    lab.write("data/d.csv", "task,arm\nt,c\n").on("run").fails(1, "d.csv was added");
    assertThat(lab.delete("data/d.csv").ran().show(Field.VALUE, Field.STANDING))
        .containsExactly("0.750000 retrospective");
  }

  @Test
  void aDatasetMayBeCompressed() throws IOException {
    gzip("data/q.csv.gz", Lab.table("q,k", 12, i -> "Say " + i + " twice," + i + i));
    lab.generated()
        .edit(
            "specs/s.yaml",
            "family: registers, count: 12, turns: 3, pilot: 10",
            "family: dataset, file: ../data/q.csv.gz, input: '{{q}}', key: k, grader: number")
        .edit(
            "specs/s.yaml",
            "provider: simulated",
            "provider: openai, model: m, base_url: 'http://127.0.0.1:9/v1'");

    lab.on("freeze").passes();
  }
}
