package dev.assay.cli;

import static dev.assay.cli.ChatServer.error;
import static dev.assay.cli.ChatServer.reply;
import static dev.assay.cli.ChatServer.status;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.analysis.row.Field;
import dev.assay.io.json.Json;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The {@code openai} provider through the command line, on twelve questions in two arms. */
@Tag("slow")
class OpenAiStudyTest {
  private static final String SPEC = "specs/s.yaml";
  private static final String KEY = "sk-Zq81mVx7Lw03TtYb5NcR94hd";
  private static final int CALLS = 24;

  @TempDir Path folder;
  private final ChatServer server = new ChatServer(OpenAiStudyTest::right);

  @AfterEach
  void close() throws IOException {
    server.close();
  }

  private static String key(ChatServer.Asked asked) {
    return "" + Quiz.key(Integer.parseInt(asked.lastMessage().replaceAll("\\D", "")));
  }

  private static ChatServer.Answer right(ChatServer.Asked asked) {
    return reply("It is " + key(asked));
  }

  private Lab lab(String settings) {
    return new Lab(folder)
        .write(Quiz.DATA, Quiz.data(Quiz::key))
        .registers(Lab.prereg("system"))
        .spec(
            """
            format: 1
            study: s
            prereg: ../prereg/s.yaml
            tasks:
              - {family: dataset, file: ../data/q.jsonl, grader: number, %s}
            models:
              m: {provider: openai, model: first, base_url: '%s', retry_wait: 0, %s}
            arms:
              a: {}
              b: {system: Be careful.}
            """
                .formatted(Quiz.TASK, server.url(), settings));
  }

  /** Ten replies, and then a stop. */
  private Lab stoppedMidway() {
    Lab lab = lab("concurrency: 1, retries: 0, temperature: 0").frozen();
    server.script(asked -> asked.number() == 11 ? status(429, "") : right(asked));
    lab.on("run").fails(3, "[stopped]");
    return lab;
  }

  @ParameterizedTest
  @CsvSource({
    "model: first,model: second,\"model\":\"second\"",
    "temperature: 0,temperature: 0.5,\"temperature\":0.5"
  })
  void storedWorkIsNotReusedForAnotherModelOrTemperature(String from, String to, String sent) {
    Lab lab = stoppedMidway().edit(SPEC, from, to);
    lab.on("run").fails(1, "[drift]");
    lab.on("amend", "--reason", "A better setting.").passes();
    lab.on("run").passes();
    assertThat(server.asked().stream().skip(11))
        .hasSize(CALLS)
        .allMatch(asked -> asked.body().toString().contains(sent));
  }

  @Test
  void movingTheServerDiscardsNothing() throws IOException {
    try (ChatServer moved = new ChatServer(OpenAiStudyTest::right)) {
      Lab lab = stoppedMidway().edit(SPEC, server.url(), moved.url());
      lab.on("run").passes();
      assertThat(moved.requests()).isEqualTo(CALLS - 10);
      assertThat(lab.show(Field.STANDING, Field.N_MISSING)).containsExactly("confirmatory 0");
    }
  }

  @Test
  void repeatsDoNotReplayOneAnswer() throws IOException {
    server.script(asked -> reply("Reply " + asked.number()));
    Lab lab = lab("").append(SPEC, "trials: 5\n");
    assertThat(
            Quiz.play(lab).stream()
                .map(
                    each ->
                        each.transcript().messages().get(each.transcript().messages().size() - 1)))
        .hasSize(5 * CALLS)
        .doesNotHaveDuplicates();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Retry-After: Sun, 06 Nov 1994 08:49:37 GMT",
        "x-ratelimit-reset-tokens: 5ms",
        "Retry-After: soon"
      })
  void retryHeadersThatAskForLittleOrDoNotParseAreRetried(String header) throws IOException {
    server.script(asked -> asked.number() == 3 ? status(429, "", header) : right(asked));
    Lab lab = lab("").frozen().ran();
    assertThat(server.requests()).isEqualTo(CALLS + 1);
    assertThat(LiveStudy.errored(lab)).isZero();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Retry-After: Sun, 06 Nov 1994 09:00:00 GMT",
        "x-ratelimit-reset-tokens: 3600000ms",
        "Retry-After: 3600"
      })
  void retryHeadersAreNotMisread(String header) {
    server.script(asked -> status(429, "", header, "Date: Sun, 06 Nov 1994 08:00:00 GMT"));
    lab("").frozen().on("run").fails(3, "left alone for 60 minutes");
    assertThat(server.requests()).isOne();
  }

  @Test
  void aSpentQuotaIsNotRetriedOrScored() {
    server.script(asked -> error(429, "insufficient_quota", "No credit is left."));
    Lab lab = lab("retries: 0").frozen();
    lab.on("run").fails(3, "the quota is spent", "resume");
    assertThat(server.requests()).isOne();
    server.script(OpenAiStudyTest::right);
    assertThat(lab.ran().show(Field.N_TASKS, Field.N_MISSING)).containsExactly("12 0");
  }

  @ParameterizedTest
  @ValueSource(strings = {"reasoning_content", "reasoning"})
  void reasoningThatUsesEveryTokenIsNeitherRetriedNorGraded(String field) {
    server.script(
        asked ->
            asked.body().path("messages").size() == 2
                ? right(asked)
                : ChatServer.completion(
                    Json.object().putNull("content").put(field, key(asked)), "length", 50));
    Lab lab = lab("max_tokens: 50").frozen();
    assertThat(lab.on("run").passes().out()).contains("12 truncated");
    assertThat(server.requests()).isEqualTo(CALLS);
    assertThat(lab.show(Field.VALUE, Field.N_MISSING)).containsExactly("1.000000 0");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aTokenParameterThatIsRejectedOrIgnoredStopsTheRunUntilRenamed(boolean rejected) {
    ChatServer.Answer fault =
        rejected
            ? error(400, "unsupported_parameter", "This model does not take 'max_tokens'.")
            : ChatServer.completion(Map.of("content", "On and on."), "stop", 900);
    server.script(
        asked -> asked.body().path("max_completion_tokens").asInt() == 50 ? right(asked) : fault);
    Lab lab = lab("max_tokens: 50").frozen();
    lab.on("run").fails(3, "max_tokens_field");
    lab.edit(SPEC, "max_tokens: 50", "max_tokens: 50, max_tokens_field: max_completion_tokens")
        .ran();
    assertThat(server.requests()).isEqualTo(CALLS + 1);
    assertThat(lab.show(Field.STANDING)).containsExactly("confirmatory");
  }

  @Test
  void absentUsageIsUnknownAndChargedAtItsWorst() {
    server.script(asked -> status(200, "{\"choices\": [{\"message\": {\"content\": \"1\"}}]}"));
    Lab lab = lab("max_tokens: 1000").append(SPEC, "cost_cap: {tokens: 10000}\n").frozen();
    lab.on("run").fails(3, "cost cap");
    assertThat(server.requests()).isBetween(1, 9);
    assertThat(lab.edit(SPEC, "tokens: 10000", "tokens: 100000").on("run").passes().out())
        .contains("24 of unknown usage");
  }

  @Test
  void resetsStallsMalformedBodiesAndServerErrorsAreRetriedAndCounted() throws IOException {
    Map<Integer, ChatServer.Answer> faults =
        Map.of(
            2,
            ChatServer.RESET,
            4,
            ChatServer.STALL,
            6,
            status(200, "{\"choices\": ["),
            8,
            status(500, "oops"),
            9,
            status(503, ""));
    server.script(asked -> faults.getOrDefault(asked.number(), right(asked)));
    Lab lab = lab("concurrency: 1, timeout: 3").frozen().ran();
    assertThat(server.requests()).isEqualTo(CALLS + faults.size());
    assertThat(LiveStudy.failedAttempts(lab)).isEqualTo(faults.size());
    assertThat(LiveStudy.errored(lab)).isZero();
    LiveStudy.assertAudited(lab);
  }

  @Test
  void aContextThatIsTooLongLosesOneTrajectory() throws IOException {
    server.script(
        asked ->
            asked.number() == 5
                ? error(400, "context_length_exceeded", "Too much.")
                : right(asked));
    assertThat(LiveStudy.errored(lab("").frozen().ran())).isOne();
    assertThat(server.requests()).isEqualTo(CALLS);
  }

  @ParameterizedTest
  @CsvSource({
    "401,invalid_api_key,wrong key",
    "404,not_found,wrong URL",
    "404,model_not_found,wrong model name 'first'"
  })
  void aWrongKeyUrlOrModelStopsAtTheFirstCallAndSaysWhich(int status, String code, String phrase) {
    server.script(asked -> error(status, code, "No."));
    lab("concurrency: 16")
        .write(".env", "OPENAI_API_KEY=" + KEY)
        .frozen()
        .on("run")
        .fails(3, "[stopped]", phrase);
    assertThat(server.requests()).isOne();
  }

  @Test
  void aPortWhereNothingListensIsAWrongUrl() throws IOException {
    try (Socket deaf = new Socket()) {
      // Under this name, no server of an earlier test can have replied from the same origin.
      deaf.bind(new InetSocketAddress("localhost", 0));
      lab("")
          .edit(SPEC, server.url(), "http://localhost:" + deaf.getLocalPort())
          .frozen()
          .on("run")
          .fails(3, "wrong URL: nothing listens");
    }
  }

  @Test
  void theKeyInDotEnvReachesTheServerAndNoFileOrOutput() throws IOException {
    server.script(
        asked ->
            switch (asked.number()) {
              case 2 -> error(500, "oops", "It failed for " + asked.key());
              case 3 -> reply("Your key is " + asked.key());
              case 9 -> error(401, "invalid_api_key", "Unknown: sk-Zq81****94hd");
              default -> right(asked);
            });
    Lab lab = lab("api_key_env: ASSAY_TEST_KEY").write(".env", "ASSAY_TEST_KEY=" + KEY).frozen();
    assertSecret(lab, lab.on("run").fails(3, "wrong key", "[redacted]"));
    assertSecret(lab, lab.on("run").passes());
    assertThat(server.asked()).hasSize(CALLS + 2).allMatch(asked -> asked.key().equals(KEY));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "retry_wait: 0|api_key_env: " + KEY + "|may be the key itself",
        "http://|http://me:" + KEY + "@|a user or a password",
        "retry_wait: 0|api_key_env: ASSAY_UNSET|no key in ASSAY_UNSET"
      })
  void aMissingOrMisplacedKeyIsRefusedBeforeAnyCall(String from, String to, String phrase)
      throws IOException {
    Lab lab = lab("").edit(SPEC, from, to).frozen();
    assertSecret(lab, lab.on("run").fails(2, phrase));
    assertThat(server.requests()).isZero();
  }

  @Test
  void extraCannotOverrideAssaysOwnFieldsAndAModelMustBeNamed() {
    lab("extra: {stream: true}").on("freeze").fails(2, "'stream'", "Assay sets this field");
    lab("max_tokens_field: max_completion_tokens")
        .on("freeze")
        .fails(2, "'max_tokens' is missing", "no effect");
    lab("").edit(SPEC, "model: first, ", "").on("freeze").fails(2, "'model' is missing");
  }

  private void assertSecret(Lab lab, Lab.Result result) throws IOException {
    StringBuilder all = new StringBuilder(result.toString());
    for (String file : lab.list("")) {
      if (!Set.of(".env", SPEC).contains(file)) {
        try (java.io.InputStream in = Files.newInputStream(folder.resolve(file))) {
          all.append(
              new String(
                  (file.endsWith(".gz") ? new java.util.zip.GZIPInputStream(in) : in)
                      .readAllBytes(),
                  ISO_8859_1));
        }
      }
    }
    assertThat(all).contains("Does it help?").doesNotContain("sk-Zq81", "NcR94hd", "*94hd");
  }
}
