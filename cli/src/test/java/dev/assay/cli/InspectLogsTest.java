package dev.assay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.analysis.row.Field;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("slow")
class InspectLogsTest {
  @TempDir Path folder;
  private Lab lab;

  @BeforeEach
  void setUp() {
    lab = Logs.study(folder, "format: inspect");
  }

  private Lab logs() {
    return lab.write("data/a.log", Logs.inspect(10)).write("data/b.log", Logs.inspect(30));
  }

  private Lab edit(String from, String to) {
    return lab.edit("data/b.log", Logs.json(from), Logs.json(to));
  }

  private List<String> estimates(String metrics, String... estimates) {
    return lab.registers(
            "format: 1\nquestion: q\nanalysis: {resamples: 1000}\nmetrics: {"
                + metrics
                + "}\nhypotheses:\n"
                + IntStream.range(0, estimates.length)
                    .mapToObj(
                        i ->
                            "  - {id: H%d, statement: s, estimate: %s}\n"
                                .formatted(i, estimates[i]))
                    .collect(Collectors.joining()))
        .frozen()
        .ran()
        .show(Field.VALUE, Field.N_MISSING);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void anArchivePairsWithJsonAndItsLastMemberOfANameWins(boolean zstandard) throws IOException {
    List<Map.Entry<String, String>> members = Logs.members(30);
    members.add(0, Map.entry("samples/0_epoch_1.json", Logs.sample(0, false)));
    Logs.archive(logs().root.resolve("data/b.log"), zstandard, members);
    assertThat(lab.frozen().ran().show(Field.VERDICT, Field.VALUE, Field.MATCHING))
        .containsExactly("SUPPORTED 0.500000 paired");
    lab.assay("audit", lab.path("runs/s")).passes();
  }

  @Test
  void turnsChangeNoAccuracyOrTokenSum() {
    logs()
        .append(
            "specs/s.yaml",
            "signals:\n"
                + "  loop: {kind: tool-entropy, window: 2, min_calls: 2, below: 0.5}\n"
                + "  stuck: {kind: phrases, patterns: [stuck]}\n  late: {kind: clock, at: 4}\n");
    assertThat(
            estimates(
                "prompt: {mean: prompt_tokens}",
                "accuracy(b)",
                "tokens(b)",
                "prompt(b)",
                "fire_rate(late on b)",
                "f1(loop on b)",
                "f1(stuck on b)"))
        .containsExactly(
            "0.750000 0", "10.500000 0", "8.500000 0", "0.000000 0", "1.000000 0", "1.000000 0");
  }

  @Test
  void errorsAndUnknownsAreMissingAndPartialCreditIsAHalf() {
    logs();
    edit("'I'", "'P'");
    edit("{'id':0,", "{'id':0,'error':{'message':'boom'},");
    edit("{'id':1,", "{'id':1,'invalidation':{},");
    lab.edit("data/a.log", "\"C\"", "NaN")
        .edit("data/a.log", "\"total_tokens\":10", "\"total_tokens\":0");
    assertThat(estimates("", "accuracy(b)", "accuracy(a)", "tokens(a)"))
        .containsExactly("0.868421 2", "10", "20");
  }

  @Test
  void aNamedScorerAndALabelAreRead() {
    logs().edit("specs/s.yaml", "arm: b,", "arm: b, columns: {correct: judge.fair}, usage: model,");
    edit("'scores':{", "'scores':{'judge':{'value':{'fair':'yes','why':[]}},");
    edit("'model_usage':{", "'model_usage':{'grader':{'total_tokens':99},");
    assertThat(estimates("", "accuracy(b), where: {topic: k1}", "tokens(b)"))
        .containsExactly("1.000000 0", "10.500000 0");
    assertThat(lab.show(Field.N_TASKS)).containsExactly("20", "40");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "'success'|'cancelled'|2|was cancelled",
        "'success'|'error'|2|eval-retry",
        "'version':2|'version':9|2|version '9'",
        "'version':2,|'other':2,|2|not an Inspect log",
        "'total_samples':40|'total_samples':41|2|40 of the run's 41",
        "'I'|'maybe'|2|of task '30' is 'maybe'",
        "'I'|Infinity|2|not a finite number",
        "'I'|7|2|must lie in 0..1",
        "'scores':{|'scores':{'judge':{'value':1},|2|columns: {correct: NAME}",
        "'input':'q3'|'input':'attachment://gone'|2|lacks its",
        "'input':'q3'|'input':'attachment://h'|1|the content of '3'",
        "'model':'m'|'model':'n'|1|differ in 'model'",
        "'match':|'includes':|1|b has 'includes', and a has 'match'"
      })
  void refusesWhatItCannotVouchFor(String from, String to, int exit, String phrase) {
    logs();
    edit(from, to).on("check").fails(exit, phrase);
  }

  @Test
  void theIdsOfInputMessagesAreNoPartOfATask() {
    logs();
    edit("'input':'q3'", "'input':[{'id':'x1','role':'user','content':'q3'}]").on("check").passes();
  }

  @Test
  void tokensOfSeveralModelsNeedASetting() {
    logs().edit("prereg/s.yaml", "accuracy", "tokens");
    edit("'model_usage':{", "'model_usage':{'grader':{'total_tokens':99},")
        .on("check")
        .fails(2, "usage: model");
  }

  @Test
  void aLogCutAnywhereIsRefused() throws IOException {
    Path file = logs().root.resolve("data/b.log");
    byte[] text = Files.readAllBytes(file);
    Logs.archive(file, true, Logs.members(30));
    Random random = new Random(1);
    for (byte[] whole : List.of(text, Files.readAllBytes(file))) {
      for (int i = 0; i < 12; i++) {
        Files.write(file, Arrays.copyOf(whole, 2 + random.nextInt(whole.length - 30)));
        lab.on("check").fails(2, "cut short");
      }
    }
  }

  @Test
  void anArchiveWithOnlyAJournalHasNotFinished() throws IOException {
    Logs.archive(
        logs().root.resolve("data/b.log"),
        true,
        List.of(
            Map.entry("_journal/start.json", Logs.json("{'version':2,'eval':{'task':'sums'}}"))));
    lab.on("check").fails(2, "'sums' has not finished");
  }

  @ParameterizedTest
  @CsvSource({"3000000000,limit of 2 GiB", "200,not as declared"})
  void aMemberMayNotExpandPastTheLimitOrItsDeclaredSize(long declared, String phrase)
      throws IOException {
    Logs.archive(
        logs().root.resolve("data/b.log"),
        true,
        List.of(Map.entry("header.json", Logs.header(1) + " ".repeat(1 << 20))),
        size -> (int) declared);
    lab.on("check").fails(2, phrase);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "2030|2031|attested",
        "2030|2019|retrospective",
        "{'id':7,|{'id':7,'started_at':'2020-09-13T13:00:00+02:00',|retrospective",
        "{'id':7,|{'id':7,'started_at':'2020-09-13T11:00:00',|attested"
      })
  void aNewFileIsRetrospectiveWhenItsOwnDateIsSurelyBeforeTheFreeze(
      String from, String to, String standing) {
    lab.edit("specs/s.yaml", "b.log", "b*.log").frozen();
    logs();
    assertThat(edit(from, to).ran().show(Field.STANDING)).containsExactly(standing);
    lab.assay("audit", lab.path("runs/s")).passes();
  }

  @Test
  void aSignalThatReadsTheOutcomeByItsOwnNameIsALeak() {
    logs()
        .append("specs/s.yaml", "signals: {peek: {kind: column, column: match}}\n")
        .append("prereg/s.yaml", "  - {id: H2, statement: s, estimate: recall(peek on a)}\n")
        .on("check")
        .fails(1, "[leakage]", "'match'");
  }

  @Test
  void logsThatRanAtOtherTemperaturesGetNoVerdictUnlessThatVaries() {
    lab.frozen();
    logs();
    edit("'results':", "'plan':{'config':{'temperature':1.0}},'results':")
        .on("run")
        .fails(1, "[unmatched]", "logs differ in 'temperature'", "a has '(unset)'");
    assertThat(lab.show(Field.VERDICT)).containsExactly("UNADJUDICATED");
    lab.registers(Lab.prereg("help, temperature"))
        .on("amend", "--reason", "It was meant.")
        .passes();
    assertThat(lab.ran().show(Field.VERDICT)).containsExactly("SUPPORTED");
    lab.assay("audit", lab.path("runs/s")).passes();
  }

  @Test
  void scorersAreComparedTaskByTask() {
    String entries =
        Stream.of("a1", "a2", "b1", "b2")
            .map(
                log ->
                    "  - {file: ../data/%s.log, arm: %c, format: inspect, columns: {family: task_name}}\n"
                        .formatted(log, log.charAt(0)))
            .collect(Collectors.joining());
    lab.spec(Lab.RECORDED.replace("  - file: ../data/t.csv\n", entries));
    UnaryOperator<String> rescored = log -> log.replace("match", "includes");
    String sums = Logs.inspect(10);
    String words = sums.replace("sums", "words");
    lab.write("data/a1.log", sums).write("data/a2.log", rescored.apply(words));
    lab.write("data/b1.log", sums).write("data/b2.log", rescored.apply(words)).on("check").passes();
    lab.write("data/b1.log", rescored.apply(sums)).write("data/b2.log", words);
    lab.on("check").fails(1, "logs differ in 'scorer'");
  }
}
