package dev.assay.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import dev.assay.analysis.row.Field;
import dev.assay.cli.view.Catalog;
import dev.assay.provider.spi.CallFailure;
import dev.assay.run.Checksums;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Asks the viewer's server for its pages, without a browser. */
class ViewerTest {
  private static final String TASK = "/runs/s/task?family=dataset&task=";

  @TempDir static Path shared;
  private static Viewed sums;

  @TempDir Path root;

  @BeforeAll
  static void run() throws IOException {
    Lab lab = Viewed.sums(shared).frozen().write(".env", "KEY=hunter2\n");
    lab.edit("prereg/s.yaml", "It helps.", "Care helps.")
        .on("amend", "--reason", "Clearer words.")
        .passes();
    lab.on("run").passes();
    sums = new Viewed(lab);
  }

  @AfterAll
  static void stop() throws IOException {
    sums.close();
  }

  private static List<String> tasks(Viewed viewed, String query) throws IOException {
    return viewed
        .get("/runs/s/tasks.csv?" + query)
        .split("\r\n\r\n")[1]
        .lines()
        .skip(1)
        .map(line -> line.split(",")[0])
        .toList();
  }

  @Test
  void theWorkspaceShowsEachStudysStateVerdictsAndHistory() throws IOException {
    assertThat(sums.text("/"))
        .contains("s Does it help? finished 1 ✓ SUPPORTED confirmatory runs/s");
    assertThat(sums.text("/studies/s"))
        .containsSubsequence(
            "Frozen", "Amended", "Clearer words.", "Attempt 1 started", "Attempt 1 finished");
    try (Viewed other = new Viewed(new Lab(root).recorded().write("specs/broken.yaml", "a: ["))) {
      assertThat(other.text("/")).contains("broken no valid spec", "draft");
      other.lab.frozen().edit("prereg/s.yaml", "above: 0", "above: 0.1");
      assertThat(other.text("/")).contains("changed since the freeze");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "show=below | q2",
        "show=above&label=parity%3D%3Dodd&sort=task | q1 q11 q13 q15 q17 q19 q21 q23 q25 q27 q29 q3"
            + " q5",
        "show=disagree&label=parity%3Deven | q2",
        "show=error | q9",
        "show=missing | q9",
        "show=truncated | q5",
        "show=unreadable | q7",
        "from=-1.0&to=-1.0 | q2",
        "q=zebra | q11",
        "q=What+is+12+PLUS | q12",
        "q=q17 | q17"
      })
  void aFilterSelectsItsTasks(String query, String expected) throws IOException {
    assertThat(tasks(sums, "row=H1&" + query)).containsExactly(expected.split(" "));
  }

  @Test
  void theTasksAddUpToTheRowAndAreSorted() throws IOException {
    String csv = sums.get("/runs/s/tasks.csv?row=H1&sort=lowest").split("\r\n\r\n")[1];
    assertThat(csv)
        .startsWith("task,parity,accuracy(b),accuracy(a),difference,notes\nq2,even,0,1,-1,\n")
        .endsWith("q9,'=odd,,0,,error in b\n");
    assertThat(
            csv.lines()
                .skip(1)
                .map(line -> line.split(",", -1)[4])
                .filter(cell -> !cell.isEmpty())
                .mapToDouble(Double::parseDouble)
                .average()
                .orElseThrow())
        .isCloseTo(Double.parseDouble(sums.lab.rows().get(0).get(Field.VALUE)), within(1e-6));
    assertThat(sums.get("/runs/s/tasks?row=H1"))
        .contains("13 tasks at 1", "15 tasks at 0", "1 tasks at -1", "accuracy(b) is higher (13)");
  }

  @Test
  void aPairShowsBothArmsWithTheirKeysAndStaysText() throws IOException {
    assertThat(sums.text(TASK + "q11&trial=2"))
        .containsSubsequence(
            "Trial 2 of 2",
            "✓ correct",
            "Be careful.",
            "20 tokens in, 5 out · $0.00003 · saw #1–2",
            "Carry the Zebra.",
            "answer key 1011 the grader read 1011",
            "✕ incorrect",
            "the grader read 7");
    assertThat(sums.text(TASK + "q7")).contains("no readable answer");
    assertThat(sums.text(TASK + "q9")).contains("No outcome: call failed");
    assertThat(sums.get(TASK + "q1"))
        .contains("<strong>Answer: 1001</strong>", "language-python", "&lt;script&gt;")
        .doesNotContain("<script>", "<img", "href=\"javascript");
    assertThat(sums.get(TASK + "q1&raw=1")).contains("**Answer: 1001**");
  }

  @Test
  void foreignPagesAreRefusedAndOtherFilesAreNeverServed() throws IOException {
    for (String header :
        List.of(
            "Host: example.test",
            "Host: 127.0.0.1.example.test",
            "Origin: http://example.test",
            "Origin: null",
            "Origin: http://127.0.0.1:1")) {
      assertThat(sums.request("GET /", "", header))
          .as(header)
          .startsWith("HTTP/1.1 403")
          .doesNotContain("Does it help");
    }
    for (String path :
        List.of(
            "/.env",
            "/runs/s/../../.env",
            "/runs/..%2F.env",
            "/runs/%2e%2e/tasks",
            "/assets/..%2F.env",
            "/runs/s/lock.json",
            "/studies/..%2F.env")) {
      assertThat(sums.get(path)).as(path).startsWith("HTTP/1.1 404").doesNotContain("hunter2");
    }
    assertThat(sums.get("/")).contains("default-src 'none'; script-src 'self'");
    assertThat(sums.get("/runs/s/report.html")).contains("Content-Security-Policy: sandbox;");
    assertThat(sums.get("/?token=wrong")).doesNotContain("Set-Cookie");
    for (String asset :
        Pattern.compile("/assets/[\\w.]+")
            .matcher(sums.get("/"))
            .results()
            .map(MatchResult::group)
            .toList()) {
      assertThat(sums.get(asset)).startsWith("HTTP/1.1 200");
    }
    assertThat(sums.text("/runs/s?digests=1")).contains("Every file matches its digest");
    LiveStudy.assertAudited(sums.lab);
  }

  @Test
  void aZipHasTheSameAddressesAsItsWorkspace() throws IOException {
    try (ZipOutputStream zip =
        new ZipOutputStream(Files.newOutputStream(root.resolve("any.zip")))) {
      for (String file : sums.lab.list("runs/s")) {
        zip.putNextEntry(new ZipEntry(file));
        Files.copy(shared.resolve(file), zip);
      }
    }
    try (Viewed zipped = new Viewed(sums.lab, Catalog.ofRun(root.resolve("any.zip")))) {
      assertThat(zipped.get("/")).contains("Location: /runs/s\r");
      assertThat(zipped.text(TASK + "q11")).contains("Carry the Zebra.");
    }
    sums.lab.assay("view", sums.lab.path("data")).fails(2, "there is no run here");
    sums.lab
        .assay("view", "--port", String.valueOf(sums.viewer.port()))
        .fails(2, "cannot listen on port");
  }

  @Test
  void aChangedRunIsFlaggedAndALinkInItIsNotFollowed() throws IOException {
    Lab lab = new Lab(root).recorded().frozen().write(".env", "KEY=hunter2\n");
    lab.on("run").passes();
    lab.edit("runs/s/hypotheses.csv", "0.500000", "0.600000").delete("runs/s/report.html");
    try (Viewed viewed = new Viewed(lab)) {
      assertThat(viewed.text("/runs/s?digests=1")).contains("DO NOT RELY ON THIS RUN");
      Files.createSymbolicLink(root.resolve("runs/s/report.html"), root.resolve(".env"));
      assertThat(viewed.get("/runs/s/report.html"))
          .contains("this is a link")
          .doesNotContain("hunter2");
    }
  }

  @Test
  void anUnfinishedRunShowsItsProgressAndOnlyAPilotItsConversations() throws IOException {
    Lab lab = Viewed.sums(root).edit("specs/s.yaml", "id: id,", "id: id, pilot: 10,").frozen();
    try (Viewed viewed = new Viewed(lab)) {
      AtomicInteger calls = new AtomicInteger();
      List<String> during = new CopyOnWriteArrayList<>();
      ListeningProvider.script(
          root,
          request -> {
            if (calls.incrementAndGet() % 30 != 0) {
              return calls.get() % 30 == 5
                  ? LiveStudy.fail(CallFailure.Kind.REJECTED)
                  : Viewed.reply(request);
            }
            during.add(assertDoesNotThrow(() -> viewed.text("/")));
            return LiveStudy.fail(CallFailure.Kind.UNAVAILABLE);
          });
      lab.on("run").fails(3, "stopped");
      lab.on("run", "--pilot").fails(3, "stopped");
      assertThat(during).hasSize(2).allMatch(page -> page.contains("running"));
      assertThat(viewed.text("/runs/s"))
          .contains("Not running", "It stopped", "tokens, $", "call failed", "peeking")
          .doesNotContain("PENDING", "Answer");
      for (String page :
          List.of(
              "tasks", "tasks.csv", "tasks?q=1001", "task?family=dataset&task=q1", "report.html")) {
        assertThat(viewed.get("/runs/s/" + page))
            .as(page)
            .startsWith("HTTP/1.1 403")
            .contains("outcomes stay hidden");
      }
      String found =
          viewed
              .get("/runs/s.pilot/tasks.csv?q=Answer")
              .split("\r\n\r\n")[1]
              .lines()
              .skip(1)
              .findFirst()
              .orElseThrow()
              .split(",")[0];
      assertThat(viewed.text("/runs/s.pilot/task?family=dataset&task=" + found))
          .contains("answer key");
    }
  }

  @Test
  void labelsAreBlindNeedTheTokenAndAreThoseThatTheRunReads() throws IOException {
    Lab lab = Viewed.awaitingLabels(root);
    Checksums before = Checksums.of(LiveStudy.store(lab), "");
    Pattern item = Pattern.compile("name=\"item\" value=\"(item-\\w+)\"");
    String first;
    try (Viewed viewed = new Viewed(lab)) {
      String page = viewed.get("/runs/s/labels");
      assertThat(page)
          .contains("To save labels", "answer key")
          .doesNotContain("careful", "Looks fine", "correct<");
      first = item.matcher(page).results().findFirst().orElseThrow().group(1);
      assertThat(viewed.request("POST /runs/s/labels", "item=" + first + "&label=1"))
          .startsWith("HTTP/1.1 403");
      assertThat(
              viewed.request(
                  "POST /runs/s/labels?token=" + viewed.token(),
                  "item=" + first + "&label=1",
                  "Origin: http://example.test"))
          .startsWith("HTTP/1.1 403");
      assertThat(
              viewed.request(
                  "POST /runs/s/labels?token=" + viewed.token(), "item=" + first + "&label=7"))
          .startsWith("HTTP/1.1 400");
      assertThat(root.resolve("data/labels.csv")).doesNotExist();
      viewed.request("POST /runs/s/labels?token=" + viewed.token(), "item=" + first + "&label=0.5");
    }
    try (Viewed again = new Viewed(lab)) {
      assertThat(again.text("/runs/s/labels?item=" + first)).contains("labelled 0.5");
      for (Matcher next; (next = item.matcher(again.get("/runs/s/labels"))).find(); ) {
        assertThat(
                again.request(
                    "POST /runs/s/labels?token=" + again.token(),
                    "item=" + next.group(1) + "&label=1"))
            .startsWith("HTTP/1.1 303");
      }
      assertThat(Checksums.of(LiveStudy.store(lab), "")).isEqualTo(before);
      lab.on("run").passes();
      assertThat(again.text("/runs/s/labels")).contains("disagree on 1 of", "agreement", " 1 0.5 ");
      assertThat(again.text(TASK + "q1")).contains("ruling of j", "Looks fine.");
      assertThat(
              again.request(
                  "POST /runs/s/labels?token=" + again.token(), "item=" + first + "&label=1"))
          .startsWith("HTTP/1.1 409");
    }
  }

  @Test
  void aRecordedStudyShowsWhatItsLogsHold() throws IOException {
    Lab logs =
        Logs.study(root.resolve("logs"), "format: inspect")
            .write("data/a.log", Logs.inspect(10))
            .write("data/b.log", Logs.inspect(30))
            .frozen();
    logs.on("run").passes();
    try (Viewed viewed = new Viewed(logs)) {
      assertThat(viewed.text("/runs/s/task?task=20"))
          .contains("Reading the logs", "✓ correct", "✕ incorrect");
      assertThat(viewed.text("/runs/s/task?task=20&logs=1"))
          .containsSubsequence("q20", "Turn 3", "look", "Turn 4", "Done.", "I am stuck.");
      assertThat(tasks(viewed, "q=done&sort=task")).hasSize(30);
    }
    Lab table =
        new Lab(root.resolve("table"))
            .recorded()
            .write(
                "data/t.csv",
                Lab.table(
                    "task,arm,turn,correct,said",
                    80,
                    i ->
                        "t%d,%s,%d,%d,word%d"
                            .formatted(i / 4, i % 2 == 0 ? "a" : "b", i / 2 % 2 + 1, i % 2, i)))
            .frozen();
    table.on("run").passes();
    try (Viewed viewed = new Viewed(table)) {
      assertThat(viewed.text("/runs/s/task?task=t1&logs=1"))
          .containsSubsequence("Turn 1", "word5", "Turn 1", "word4", "Turn 2", "word7", "word6");
    }
  }
}
