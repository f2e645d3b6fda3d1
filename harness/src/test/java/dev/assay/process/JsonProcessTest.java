package dev.assay.process;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.process.ProcessFailure.Reason;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(60)
class JsonProcessTest {
  private static final Duration PATIENT = Duration.ofSeconds(50);

  /** Answers with the id of a descendant, which holds the pipes open. */
  private static final String PARENT = "sleep 600 & read l; echo $!; ";

  @TempDir Path folder;

  private JsonProcess start(String script) throws ProcessFailure {
    return JsonProcess.start(
        new Launch(List.of("sh", "-c", script), folder, Map.of("KEY", "hunter2-hunter2")));
  }

  private static JsonNode ask(JsonProcess process) throws ProcessFailure {
    return process.exchange("hi", PATIENT, line -> line);
  }

  private static ProcessFailure failure(JsonProcess process, String request, Duration timeout) {
    return org.junit.jupiter.api.Assertions.assertThrows(
        ProcessFailure.class, () -> process.exchange(request, timeout, line -> line));
  }

  /** A process that was killed counts as gone even if nothing on this machine reaps orphans. */
  private static void awaitEnd(long pid) throws Exception {
    String state;
    do {
      Process ps = new ProcessBuilder("ps", "-o", "stat=", "-p", Long.toString(pid)).start();
      state = new String(ps.getInputStream().readAllBytes(), UTF_8).strip();
      ps.waitFor();
    } while (!state.isEmpty() && !state.startsWith("Z"));
  }

  @Test
  void closingEndsAChildThatLingersAndItsDescendants() throws Exception {
    long descendant;
    try (JsonProcess process = start(PARENT + "read l; touch closed; wait")) {
      descendant = ask(process).asLong();
      assertThat(ProcessHandle.of(descendant)).isPresent();
    }
    assertThat(folder.resolve("closed")).exists();
    awaitEnd(descendant);
  }

  @Test
  @org.junit.jupiter.api.condition.EnabledOnOs(org.junit.jupiter.api.condition.OS.LINUX)
  void aCrashLeavesNoOrphan() throws Exception {
    JsonProcess process = start(PARENT + "read l; echo oh no >&2; exit 7");
    long descendant = ask(process).asLong();
    assertThat(failure(process, "hi", PATIENT))
        .hasMessage("exited with status 7. Its standard error ends: oh no");
    awaitEnd(descendant);
  }

  @Test
  void aChildThatStopsReadingTimesOutEvenOnALargeRequest() throws Exception {
    JsonProcess process = start(PARENT + "wait");
    long descendant = ask(process).asLong();
    assertThat(failure(process, "x".repeat(1 << 20), Duration.ofMillis(20)).reason())
        .isEqualTo(Reason.TIMED_OUT);
    awaitEnd(descendant);
  }

  @Test
  void anEndlessLineIsRefused() throws Exception {
    assertThat(failure(start("read l; cat /dev/zero"), "hi", PATIENT))
        .hasMessageContaining("limit of 16 MiB");
  }

  @Test
  void aSpareLineIsNeverTheNextAnswer() throws Exception {
    JsonProcess process = start("read l; printf '1\\n2\\n'; read l; echo 3");
    assertThat(ask(process).asInt()).isOne();
    assertThat(failure(process, "hi", PATIENT)).hasMessageContaining("answers no request: 2");
  }

  @Test
  void aFloodOfErrorsBlocksNothingAndLeavesAShortTailWithNoSecret() throws Exception {
    JsonProcess process =
        start("read l; yes $KEY | head -n 20000 >&2; echo last >&2; echo no $KEY; read l");
    assertThat(failure(process, "hi", PATIENT).getMessage())
        .contains("not one JSON value in UTF-8 (logs belong on standard error): no [KEY]")
        .endsWith("[KEY] last")
        .doesNotContain("hunter")
        .hasSizeLessThan(1200);
  }

  @Test
  void aChildInheritsLittleOfTheEnvironment() throws Exception {
    Launch launch = new Launch(List.of("sh"), folder, Map.of("KEY", "k"));
    assertThat(launch.builder().environment().keySet())
        .contains("KEY", "PATH")
        .isSubsetOf(
            "KEY",
            "PATH",
            "HOME",
            "USER",
            "LANG",
            "LC_ALL",
            "LC_CTYPE",
            "TZ",
            "TMPDIR",
            "TEMP",
            Python.CHILD_VARIABLE);
  }

  @Test
  void secretsAreScrubbedWhenNestedOrEscaped() {
    Launch launch =
        new Launch(List.of("sh"), folder, Map.of("A", "abc", "B", "abc\"def", "C", "B", "D", ""));
    assertThat(launch.excerpt("abc\"def\n\u001b abc\\\"def abc")).isEqualTo("[B] [B] [A]");
  }

  @Test
  void anErrorKeepsItsLinesAndBothEndsButNoSecret() {
    Launch launch = new Launch(List.of("sh"), folder, Map.of("A", "abc"));
    assertThat(launch.errorText("first\r\n  abc\u001b\n" + "x".repeat(9000) + "\nlast\n"))
        .startsWith("first\n  [A] \nx")
        .endsWith("x\nlast")
        .hasSize(4005);
  }

  @ParameterizedTest
  @CsvSource({
    "'import assay\r\n@assay.agent\r\ndef f(): pass', true",
    "'import os, assay\n@assay.agent\ndef f(): pass', true",
    "'from assay import scorer\n@scorer  # mine\ndef f(): pass', true",
    "'import assay as a\nif True:\n  @a.agent\n  def f(): pass', true",
    "'import assay, mine\nf = assay.agent(mine.f)', true",
    "'import assay\n# @assay.agent\nagent(1)', false",
    "'from crewai.project import agent\n@agent\ndef f(): pass', false",
    "'import assay\n@agent.tool\ndef f(): pass', false",
  })
  void aDecoratedScriptIsKnownByItsSource(String source, boolean decorated) throws Exception {
    Files.writeString(folder.resolve("a.py"), source);
    assertThat(Python.isDecorated(new Launch(List.of("python3", "-u", "a.py"), folder, Map.of())))
        .isEqualTo(decorated);
  }

  /** Starts a child that ignores the end of its input, and exits without closing it. */
  static final class Careless {
    private Careless() {}

    public static void main(String[] args) throws Exception {
      System.out.print(
          ask(
              JsonProcess.start(
                  new Launch(List.of("sh", "-c", PARENT + "wait"), Path.of(""), Map.of()))));
    }
  }

  @Test
  void childrenEndWhenTheJvmExits() throws Exception {
    Process jvm =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                System.getProperty("java.class.path"),
                Careless.class.getName())
            .start();
    long descendant = Long.parseLong(new String(jvm.getInputStream().readAllBytes(), UTF_8));
    assertThat(jvm.waitFor()).isZero();
    awaitEnd(descendant);
  }
}
