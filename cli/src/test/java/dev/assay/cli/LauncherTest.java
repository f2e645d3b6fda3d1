package dev.assay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The {@code assay} script, in a copy of this checkout that has never been built. */
@Tag("slow")
class LauncherTest {
  private static final Path ROOT = Path.of(System.getProperty("assay.root"));

  @TempDir Path folder;

  private Lab.Result shell(String script) throws Exception {
    Path out = folder.resolve("out");
    Path err = folder.resolve("err");
    ProcessBuilder shell =
        new ProcessBuilder("bash", "-ec", script)
            .directory(folder.toFile())
            .redirectOutput(out.toFile())
            .redirectError(err.toFile());
    shell.environment().put("ROOT", ROOT.toString());
    return new Lab.Result(shell.start().waitFor(), Files.readString(out), Files.readString(err));
  }

  @BeforeEach
  void copyTheCheckout() throws Exception {
    shell(
            "mkdir 'a clone' bin; tar -C \"$ROOT\" --exclude=target --exclude=.git"
                + " --exclude='./runs/*' -cf - . | tar -C 'a clone' -xf -; ln -s '../a clone/assay'"
                + " bin/assay")
        .passes();
  }

  @Test
  void buildsOnceAndRunsTheQuickstartFromAnywhere() throws Exception {
    Lab.Result first = shell("bin/assay run 'a clone/specs/quickstart.yaml'").passes();
    assertThat(first.out()).contains("wordy-hurts", "SIMULATED");
    assertThat(folder.resolve("a clone/cli/target")).isDirectoryNotContaining("glob:**.tar.gz");
    assertThat(first.err()).contains("Building").doesNotContain("SLF4J", "org.apache", "WARN");
    assertThat(folder.resolve("a clone/prereg/quickstart.ledger.jsonl"))
        .hasSameTextualContentAs(ROOT.resolve("prereg/quickstart.ledger.jsonl"));
    assertThat(
            shell(
                    "cd 'a clone/runs/quickstart'; sha256sum --quiet -c SHA256SUMS; ../../assay"
                        + " check")
                .passes()
                .err()
                .lines()
                .filter(line -> !line.matches("[a-z-]+: checking")))
        .as("only the warnings about probes and revisions that the shipped studies keep on purpose")
        .hasSize(18)
        .allMatch(
            line ->
                line.contains("can be copied from the previous reply")
                    || line.contains("the study keeps revision 1"));
    // JDK 17 archives no class from a path that holds a space.
    shell("mv 'a clone' clone; ln -s clone 'a clone'").passes();
    assertThat(
            shell("ASSAY_JAVA_OPTS='-XX:+UseG1GC -Xlog:class+load' bin/assay --version")
                .passes()
                .out())
        .contains("dev.assay.cli.Main source: shared objects file");
    shell(
            "for a in 'a clone'/target/launcher/*/*.jsa; do rm -f \"$a\"; yes | head -c 99999"
                + " >\"$a\"; done")
        .passes();
    Lab.Result declined = shell("bin/assay --version").passes();
    assertThat(declined.out() + declined.err()).startsWith("assay ").hasLineCount(1);
    assertThat(shell("echo >> 'a clone/pom.xml'; bin/assay --version").passes().err())
        .contains("Building");
  }

  @Test
  void buildsAnAddOnWhenAskedAndNeverForAPlainStart() throws Exception {
    Lab.Result first =
        shell("bin/assay run 'a clone/specs/quickstart.yaml' --runner flink").passes();
    assertThat(first.out()).contains("wordy-hurts");
    assertThat(first.err())
        .contains("its flink add-on")
        .doesNotContain("SLF4J", "org.apache", "WARN");
    assertThat(shell("bin/assay run --runner=flink --help").passes().err()).isEmpty();
    assertThat(shell("echo >> 'a clone/flink/pom.xml'; bin/assay --version").passes().err())
        .isEmpty();
  }

  @Test
  void namesWhatIsMissing() throws Exception {
    shell("JAVA_HOME=/nowhere bin/assay").fails(2, "Install Java 17");
    shell(
            "for t in bash java dirname readlink find cksum sort; do ln -s \"$(command -v $t)\""
                + " bin; done; PATH=$PWD/bin bin/assay")
        .fails(2, "Install Maven");
  }

  @Test
  void aFindingFailsTheBuildEvenWithoutTests() throws Exception {
    String verify = "cd 'a clone'; mvn -B -q -DskipTests -Dassay.launcher=true verify >&2";
    shell(verify).passes();
    shell(
        "echo 'Active monitoring always lowers task success.' > 'a clone/docs/new.md'; "
            + verify
            + " || exit 9");
    assertThat(Files.readString(folder.resolve("err")))
        .contains("docs/new.md:1: error [forbidden-claim]", "Failed to execute goal");
  }
}
