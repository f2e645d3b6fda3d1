package dev.assay.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.io.digest.Sha256;
import dev.assay.io.file.Glob;
import dev.assay.workspace.Study;
import dev.assay.workspace.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StrayFilesTest {
  private static final List<String> STRAYS =
      List.of(
          ".DS_Store",
          "._s.yaml",
          "Thumbs.db",
          "Desktop.ini",
          "a.json.partial",
          ".a.json.swp",
          "a.json~",
          "a.json.bak",
          "a.json.KATE-SWP",
          "a.json:Zone.Identifier",
          "#a.json#",
          "~$s.yaml",
          ".~lock.a.csv#",
          ".ipynb_checkpoints/manifest.json",
          ".gitattributes");
  private static final String SUMS = "runs/s/SHA256SUMS";
  private static final String VERDICTS = "runs/s/hypotheses.csv";

  @TempDir Path root;

  private static void addStrays(Lab lab, String... folders) {
    for (String folder : folders) {
      STRAYS.forEach(name -> lab.write(folder + "/" + name, "\0\1"));
    }
  }

  private static Lab.Result audit(Lab lab, String... more) {
    return lab.assay(
        Stream.concat(Stream.of("audit", lab.path("runs/s")), Stream.of(more))
            .toArray(String[]::new));
  }

  @Test
  void strayFilesAreHarmlessBeforeAndAfterARunButOtherFilesAreNot() throws IOException {
    Lab lab = new Lab(root).generated();
    String[] folders = {
      "specs",
      "prereg",
      "runs/s",
      "runs/s/2-arms/trajectories",
      "runs/s/2-arms/unfinished",
      "runs/s/spend",
      "runs/s/1-tasks/inputs"
    };
    addStrays(lab, folders);
    assertThat(lab.frozen().ran().read(SUMS)).doesNotContain(STRAYS);
    addStrays(lab, folders);
    assertThat(new Workspace(root).specs()).containsExactly(root.resolve("specs/s.yaml"));
    lab.on("check").passes();
    lab.on("run").passes();
    Path zip = root.resolve("run.zip");
    try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(zip))) {
      for (String file : lab.list("runs")) {
        out.putNextEntry(new ZipEntry(file));
        Files.copy(root.resolve(file), out);
      }
    }
    lab.assay("audit", zip.toString(), "--require-rederived").passes();
    for (String added : List.of("runs/s/2-arms/trajectories/.a.json", "runs/s/a.bak/b.csv")) {
      audit(lab.write(added, "{}")).fails(1, added + ":1: error [tampered]");
      lab.delete(added);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"t.bak", "t.partial"})
  void anInputWithAStrayNameIsStillChecked(String name) {
    Lab lab = new Lab(root).generated().write("data/" + name, "Be careful.");
    lab.edit("specs/s.yaml", "Be careful.", "{file: ../data/" + name + "}");
    String copy = lab.frozen().ran().list("runs/s/1-tasks/inputs").get(0);
    audit(lab.write(copy + ".bak", "")).passes();
    audit(lab.edit(copy, "careful", "quick")).fails(1, "has changed since the run");
    audit(lab.delete(copy)).fails(1, "is listed but missing");
  }

  @Test
  void aGlobSkipsStrayFilesUnlessTheyWerePinnedOrAskedFor() throws IOException {
    Lab lab = new Lab(root).recorded().edit("specs/s.yaml", "t.csv", "**").frozen();
    addStrays(lab, "data", "data/deeper");
    lab.ran().on("check").passes();
    Path spec = root.resolve("specs/s.yaml");
    assertThat(Glob.in("../data/*.bak").orElseThrow().beside(spec, Set.of()))
        .containsExactly("../data/a.json.bak");
    lab.edit("prereg/s.lock.json", "\"../data/t.csv\"", "\"../data/Thumbs.db\"");
    assertThat(Study.load(spec).inputs().list("../data"))
        .containsExactly("../data/Thumbs.db", "../data/t.csv");
  }

  @Test
  void aReleasedRunThatListsAStrayFilePassesWhateverBecomesOfIt() throws IOException {
    ReleasedWorkspace old = ReleasedWorkspace.unpack("recorded", root);
    String stray = old.run() + "/.DS_Store";
    old.lab()
        .write(stray, "a")
        .append(old.run() + "/SHA256SUMS", Sha256.of("a".getBytes(UTF_8)) + "  .DS_Store\n");
    old.assertRederived();
    old.lab().write(stray, "b");
    old.on("check").passes();
    old.lab().delete(stray);
    old.on("check").passes();
  }

  @Test
  void changedLineEndsAreHarmlessOrGetOneMessageAndExcuseNoOtherChange() {
    Lab lab = new Lab(root).recorded().frozen().ran();
    String digest = Sha256.of(lab.read(SUMS).getBytes(UTF_8));
    for (String file : List.of(SUMS, "prereg/s.lock.json")) {
      lab.append(file, "\n").edit(file, "\n", "\r\n");
    }
    audit(lab, "--expect-run", digest).passes();
    for (String file : lab.list("runs/s").stream().filter(each -> !each.equals(SUMS)).toList()) {
      String text = lab.read(file);
      assertThat(audit(lab.append(file, "\n")).fails(1, file, "blank last line").err())
          .containsOnlyOnce("[tampered]");
      lab.write(file, text);
    }
    lab.list("runs/s").forEach(file -> lab.write(file, lab.read(file).replaceAll("\r?\n", "\r\n")));
    for (Lab.Result result : List.of(audit(lab), lab.on("check"), lab.on("run"))) {
      assertThat(result.fails(1, "line ends", "* -text").err()).containsOnlyOnce("[tampered]");
    }
    assertThat(audit(lab.edit(VERDICTS, "SUPPORTED", "REFUTED")).fails(1, VERDICTS).err())
        .doesNotContain("line ends");
  }
}
