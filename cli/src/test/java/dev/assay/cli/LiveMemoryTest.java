package dev.assay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.analysis.row.Field;
import dev.assay.trajectory.Call;
import dev.assay.trajectory.Transcript;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Memory with an embedder and a model that are reached over HTTP. */
@Tag("slow")
class LiveMemoryTest {
  private static final String SESSIONS =
      "family: multi-session, count: 10, pilot: 6, sessions: 2, session_turns: 6";
  private static final String RETRIEVING =
      "memory: {window: 1, stores: [episodic], depth: 1}, embedder: e";

  @TempDir Path root;
  private final ChatServer server = new ChatServer(asked -> ChatServer.RESET);

  @AfterEach
  void close() throws IOException {
    server.close();
  }

  private void script(Function<String, List<Double>> vector, UnaryOperator<String> reply) {
    server.script(
        asked ->
            MemoryServer.embeds(asked)
                ? MemoryServer.vectors(asked, vector)
                : ChatServer.reply(reply.apply(asked.lastMessage())));
  }

  private Lab lab(String arm) {
    return MemoryServer.lab(root, server, SESSIONS, "{" + arm + "}");
  }

  /** Puts every question next to one fact, and far from the others. */
  private static Function<String, List<Double>> near(String fact) {
    return text ->
        text.startsWith("Recall") || text.contains(fact) ? List.of(1.0, 0.0) : List.of(0.0, 1.0);
  }

  private static List<List<String>> lastRequests(Collection<Transcript> played) {
    return played.stream()
        .map(each -> Watched.requests(each, Call.TASK))
        .map(all -> all.get(all.size() - 1))
        .toList();
  }

  @ParameterizedTest
  @ValueSource(strings = {"F000", "F001"})
  void theServersVectorsDecideWhatIsRetrievedAndTheAuditCallsNothing(String fact)
      throws IOException {
    script(near(fact), message -> "No idea.");
    Lab lab = lab(RETRIEVING).frozen().ran();
    int requests = server.requests();
    LiveStudy.assertAudited(lab);
    assertThat(server.requests()).isEqualTo(requests);
    assertThat(
            lastRequests(Watched.stored(lab, "b").values()).stream()
                .map(request -> request.get(request.size() - 2))
                .filter(hit -> hit.contains(fact)))
        .hasSize(10);
    assertThat(lab.show(Field.EVIDENCE, Field.CAVEATS).get(0))
        .startsWith("live")
        .doesNotContain("simulated");
    lab.edit("specs/s.yaml", "model: e,", "model: other,").on("run").fails(1, "drift");
  }

  @Test
  void aFactThatTheSummaryOmitsOrHasNoRoomForIsLost() throws IOException {
    script(
        near(""),
        message ->
            message.contains("Write only the notes.")
                ? "F001 is kept, whole. And F002 is past the limit."
                : "No idea.");
    Collection<Transcript> played =
        Watched.played(
                lab("memory: {window: 1, stores: [compaction], compactor: {tokens: 10}}"), "b")
            .values();
    assertThat(lastRequests(played))
        .allSatisfy(
            request ->
                assertThat(request.get(0)).endsWith(":\nF001 is kept, whole. And F002 is past"));
    assertThat(played)
        .allSatisfy(
            each -> {
              List<List<String>> summaries = Watched.requests(each, "compaction");
              assertThat(summaries.get(0).get(0)).contains("F000");
              assertThat(summaries.get(1).get(0)).contains("F001 is kept").doesNotContain("F000");
            });
  }

  @Test
  void everyKindOfCallIsForecastAndChargedToTheBudget() throws IOException {
    script(near("F000"), message -> "No idea " + server.requests());
    Lab lab =
        lab("memory: {window: 1, stores: [episodic, compaction], compactor: {}}, embedder: e,"
                + " verifier: {reformulate: true}")
            .frozen();
    String forecast = lab.on("run", "--dry-run").passes().out();
    assertThat(server.requests()).isZero();
    assertThat(Watched.stored(lab.ran(), "b").values())
        .allSatisfy(
            each -> {
              assertThat(each.calls().stream().map(Call::purpose))
                  .contains("task", "embedding", "compaction", "reformulation");
              assertThat(each.values("spent").max().orElseThrow())
                  .isEqualTo(
                      each.values("ingestion_tokens").sum()
                          + each.calls().stream()
                              .mapToLong(
                                  call ->
                                      call.usage().promptTokens() + call.usage().completionTokens())
                              .sum());
            });
    long embeddings = server.asked().stream().filter(MemoryServer::embeds).count();
    assertThat(forecast)
        .containsPattern("e\\b.* " + embeddings + " calls")
        .containsPattern("m\\b.* " + (server.requests() - embeddings) + " calls");
  }

  @Test
  void embeddingsCountAgainstTheCapAndAResumedRunRepeatsNone() throws IOException {
    script(near("F000"), message -> "No idea.");
    Lab lab =
        lab(RETRIEVING)
            .edit(
                "specs/s.yaml",
                "api: embeddings",
                "api: embeddings, price: {input: 1000, output: 0}")
            .edit("specs/s.yaml", "max_tokens: 50", "max_tokens: 50, price: {input: 0, output: 0}")
            .append("specs/s.yaml", "cost_cap: {dollars: 1.5}\n")
            .frozen();
    assertThat(lab.on("run").exit()).isNotZero();
    assertThat(server.requests()).isPositive();
    lab.edit("specs/s.yaml", "dollars: 1.5", "dollars: 100").on("run").passes();
    assertThat(
            Watched.stored(lab, "b").values().stream().mapToInt(each -> each.calls().size()).sum())
        .isEqualTo(server.requests());
    LiveStudy.assertAudited(lab);
  }

  @Test
  void aLiveRowSaysWhatIsSimulated() {
    script(near(""), message -> "No idea.");
    assertThat(
            lab("memory: {stores: [compaction, episodic]}")
                .frozen()
                .ran()
                .show(Field.CAVEATS)
                .get(0))
        .contains("These parts of the arm b are simulated: embeddings, compaction.");
  }

  @Test
  void aRewrittenQueryDecidesWhatTheRetryRetrieves() throws IOException {
    script(
        text ->
            text.equals("the second") || text.contains(": F001")
                ? List.of(0.0, 1.0)
                : List.of(1.0, 0.0),
        message -> message.contains("Write only the query.") ? "the second" : "No idea.");
    assertThat(
            Watched.played(lab(RETRIEVING + ", verifier: {retries: 1, reformulate: true}"), "b")
                .values())
        .allSatisfy(
            each -> {
              List<List<String>> asked = Watched.requests(each, Call.TASK);
              List<String> first = asked.get(asked.size() - 2);
              List<String> retry = asked.get(asked.size() - 1);
              String question = first.get(first.size() - 1);
              assertThat(first.get(first.size() - 2)).contains("F000");
              assertThat(retry.get(retry.size() - 3)).contains("F001");
              assertThat(retry).endsWith(question);
              assertThat(Watched.requests(each, Call.REFORMULATION))
                  .last()
                  .asString()
                  .contains(question, first.get(first.size() - 2));
            });
  }

  @Test
  void changingOnlyTheKeysChangesNoRequest() throws IOException {
    script(
        text -> List.of(1.0, (double) text.hashCode() % 7), message -> "Try " + message.hashCode());
    List<List<JsonNode>> requests = new ArrayList<>();
    for (int key : List.of(41, 97)) {
      int before = server.requests();
      MemoryServer.lab(
              root.resolve("k" + key),
              server,
              "family: dataset, file: ../d.jsonl, grader: number, turns: [{input: 'Box {{i}} is"
                  + " red. It is full.'}, {input: Wait.}, {input: 'How many?', key: k}]",
              "{" + RETRIEVING + ", verifier: {reformulate: true}}")
          .write("d.jsonl", "{\"i\": 1, \"k\": %d}\n".formatted(key))
          .frozen()
          .ran();
      requests.add(server.asked().stream().skip(before).map(ChatServer.Asked::body).toList());
    }
    assertThat(requests.get(0))
        .anyMatch(body -> body.toString().contains("Write only the query."))
        .isEqualTo(requests.get(1));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "verifier: {threshold: {top: 0.5}, retries: 0}, embedder: e|support_cosine",
        "memory: {stores: [episodic], retrieval: gap_triggered, gap: {top: 0.5}}, embedder:"
            + " e|working_cosine"
      })
  void aThresholdIsTheCosineThatItsShareOfThePilotsQuestionsReach(String arm, String measure)
      throws IOException {
    // The model repeats all that it is sent, so its answer draws on every fact.
    server.script(
        asked ->
            MemoryServer.embeds(asked)
                ? MemoryServer.vectors(
                    asked,
                    text ->
                        List.of(1.0, text.hashCode() % 997 / 200.0, text.hashCode() % 991 / 200.0))
                : ChatServer.reply(
                    String.join(
                        " ",
                        asked
                            .body()
                            .path("messages")
                            .valueStream()
                            .filter(each -> each.path("role").asText().equals("user"))
                            .map(each -> each.path("content").asText())
                            .toList())));
    Lab lab = lab(arm);
    Collection<Transcript> played = Watched.played(lab, "b").values();
    double threshold =
        dev.assay.execution.arms.Cues.thresholds(LiveStudy.store(lab)).get(0).value();
    double[] pilot =
        Quiz.stored(lab).stream()
            .filter(each -> each.task().contains("pilot"))
            .flatMapToDouble(each -> each.transcript().values(measure))
            .filter(Double::isFinite)
            .sorted()
            .toArray();
    assertThat(threshold).isEqualTo(pilot[pilot.length - pilot.length / 2]);
    Set<Boolean> seen = new HashSet<>();
    for (Transcript each : played) {
      double[] cosines = each.values(measure).toArray();
      each.calls().stream()
          .filter(
              call ->
                  call.purpose().equals(Call.TASK)
                      && Double.isFinite(cosines[call.turn() - 1])
                      && call.turn() > 6)
          .forEach(
              call -> {
                boolean acted =
                    arm.startsWith("verifier")
                        ? each.answer(call.turn()).contains("could not verify")
                        : call.sent(each.messages()).stream()
                            .anyMatch(message -> message.content().matches("Please keep.*"));
                assertThat(acted).isEqualTo(cosines[call.turn() - 1] < threshold);
                seen.add(acted);
              });
    }
    assertThat(seen).hasSize(2);
  }

  @Test
  void vectorsThatChangeTheirLengthLeaveNoOutcome() throws IOException {
    script(text -> Collections.nCopies(server.requests(), 1.0), message -> "No idea.");
    Lab lab = lab(RETRIEVING).frozen();
    lab.on("run");
    assertThat(Watched.stored(lab, "b").values())
        .anyMatch(each -> String.valueOf(each.error()).contains("all of one length"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        ", api: embeddings||api: embeddings",
        "api: embeddings|api: embeddings, temperature: 0|takes no",
        "embedder: e|embedder: f|unknown embedder",
        ", embedder: e||nothing uses",
        "model: m,|model: m, api: embeddings,|under 'embedders'",
        "stores: [episodic]|stores: []|compares embeddings"
      })
  void aMisplacedEmbedderIsRefused(String from, String to, String phrase) {
    lab(RETRIEVING).edit("specs/s.yaml", from, to == null ? "" : to).on("check").fails(2, phrase);
  }
}
