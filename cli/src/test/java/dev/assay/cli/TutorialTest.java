package dev.assay.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Types the first study's commands into a shell, and looks for the output that the page shows. */
@Tag("slow")
class TutorialTest {
  private static final String PAGE = "docs/tutorial.md";

  @Test
  void itsCommandsPrintWhatItShows(@TempDir Path folder) throws Exception {
    Lab lab = new Lab(folder);
    String script =
        "java=(\"$@\"); assay() { \"${java[@]}\" \"$@\" || echo \"exit $?\"; }\n"
            + String.join("", ManualTest.blocks(PAGE, "sh"));
    ProcessBuilder java = lab.process(List.of("-XX:TieredStopAtLevel=1"), List.of());
    Process shell =
        java.command(
                Stream.concat(Stream.of("bash", "-ec", script, "bash"), java.command().stream())
                    .toList())
            .start();
    String output = new String(shell.getInputStream().readAllBytes(), UTF_8);

    assertThat(shell.waitFor()).as(output).isZero();
    assertThat(output)
        .containsSubsequence(
            ManualTest.blocks(PAGE, "text").stream().flatMap(String::lines).toList());
    assertThat(output.lines().filter(line -> line.startsWith("exit ")))
        .as(output)
        .containsExactly("exit 1");
    assertThat(lab.read("lab/prereg/prompts.yaml"))
        .containsSubsequence(ManualTest.blocks(PAGE, "yaml").get(0).lines().toList());
    assertThat(folder.resolve("lab/runs/prompts/report.html")).isNotEmptyFile();
  }
}
