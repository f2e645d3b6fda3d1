package dev.assay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.call.Spend;
import dev.assay.call.SpendLimiter;
import dev.assay.call.StoredBatch;
import dev.assay.io.json.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whole studies with tools, through each wire format, at once and in batches. */
@Tag("slow")
class VendorApisTest {
  /** Seven turns in each of two arms, six of which call tools and so take two calls. */
  private static final int CALLS = 26;

  private final Vendor vendor = new Vendor();
  private final ChatServer server = new ChatServer(vendor);

  @TempDir Path folder;

  @AfterEach
  void close() throws IOException {
    server.close();
  }

  private Lab batched(String api) {
    return Vendor.study(folder, server, api + ", batch: true");
  }

  private void assertEachCallWasPaidOnce(Lab lab, long microdollarsEach) throws IOException {
    Stockroom.assertAllCorrect(lab, "a");
    Stockroom.assertAllCorrect(lab, "b");
    assertThat(vendor.paid).hasSize(CALLS).doesNotHaveDuplicates();
    Spend cost = new Spend(CALLS * 100, CALLS * microdollarsEach);
    assertThat(SpendLimiter.total(LiveStudy.store(lab)))
        .isEqualTo(new SpendLimiter.Account(cost, cost, null));
    assertThat(LiveStudy.store(lab).list(StoredBatch.FOLDER)).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {Vendor.CHAT, Vendor.RESPONSES, Vendor.MESSAGES})
  void signedReasoningGoesBackAndEachKindOfTokenHasItsPrice(String api) throws IOException {
    Lab lab = Vendor.study(folder, server, api).frozen().ran();

    assertEachCallWasPaidOnce(lab, 125);
    LiveStudy.assertAudited(lab);
  }

  @ParameterizedTest
  @ValueSource(strings = {Vendor.RESPONSES, Vendor.MESSAGES})
  void conversationsAdvanceACallWithEachBatchAtHalfThePrice(String api) throws IOException {
    Lab lab = batched(api).frozen().ran();

    assertThat(vendor.batches).map(List::size).containsExactly(8, 8, 6, 4);
    assertEachCallWasPaidOnce(lab, 63);
    LiveStudy.assertAudited(lab);
  }

  @ParameterizedTest
  @ValueSource(strings = {Vendor.CHAT, Vendor.MESSAGES})
  void neitherALostAnswerNorAStopNorAnExpiryPaysTwice(String api) throws IOException {
    vendor.answered = 0.5;
    server.script(
        asked -> {
          if (vendor.batches.size() > 1) {
            return ChatServer.error(401, "invalid_api_key", "The key was revoked.");
          }
          ChatServer.Answer answer = vendor.apply(asked);
          return asked.path().endsWith("/batches") ? ChatServer.RESET : answer;
        });
    Lab lab = batched(api).frozen();
    lab.on("run").fails(3, "revoked");
    assertThat(LiveStudy.store(lab).list(StoredBatch.FOLDER)).hasSize(1);

    vendor.answered = 1;
    server.script(vendor);
    lab.ran();

    assertThat(LiveStudy.failedAttempts(lab)).isEqualTo(8);
    assertEachCallWasPaidOnce(lab, 63);
  }

  @Test
  void aBatchThatIsRefusedAsAWholeIsSentAgainInSmallerOnes() throws IOException {
    AtomicBoolean refused = new AtomicBoolean();
    String failed =
        """
        {"id": "full", "status": "failed", "errors": {"data": [{"code": "token_limit_exceeded", "message": "Too much is queued."}]}}
        """;
    server.script(
        asked ->
            asked.path().endsWith("/full")
                    || (asked.path().endsWith("/batches") && !refused.getAndSet(true))
                ? ChatServer.status(200, failed)
                : vendor.apply(asked));

    Lab lab = batched(Vendor.CHAT).frozen().ran();

    assertThat(vendor.batches.get(0)).hasSize(4);
    assertEachCallWasPaidOnce(lab, 63);
  }

  @Test
  void aKillWhileABatchRunsLosesNothing() throws IOException, InterruptedException {
    vendor.ending = false;
    Lab lab = batched(Vendor.MESSAGES).frozen();
    Process run = lab.process(List.of(), List.of("run", lab.path("specs/s.yaml"))).start();
    while (run.isAlive() && server.requests() < 3) {
      Thread.sleep(20);
    }
    run.destroyForcibly().waitFor();
    assertThat(vendor.batches).hasSize(1);

    vendor.ending = true;

    assertEachCallWasPaidOnce(lab.ran(), 63);
    LiveStudy.assertAudited(lab);
  }

  @Test
  void aBatchHoldsOnlyWhatFitsUnderTheCap() throws IOException {
    Lab lab = batched(Vendor.CHAT).append("specs/s.yaml", "cost_cap: {tokens: 100}\n").frozen();
    lab.on("run").fails(3, "cost cap");
    assertThat(vendor.batches).isEmpty();

    lab.edit("specs/s.yaml", "tokens: 100}", "tokens: 16000}").ran();

    assertThat(vendor.batches).hasSizeGreaterThan(4);
    assertEachCallWasPaidOnce(lab, 63);
  }

  @Test
  void anEnvironmentThatVariesStopsTheBatchesInsteadOfRepeatingThem() {
    Lab lab = batched(Vendor.CHAT);
    lab.edit("room.py", "import json", "import json, uuid")
        .edit(
            "room.py",
            "json.dumps(",
            "(lambda r: json.dumps(r).replace('bolt: ', uuid.uuid4().hex))(");

    lab.frozen().on("run").fails(3, "another course");
  }

  @Test
  void aServerThatStartsToRefuseEverythingStopsTheRunEvenNearItsEnd() throws IOException {
    server.script(
        asked ->
            vendor.paid.size() < 12
                ? vendor.apply(asked)
                : ChatServer.error(400, "e17", "Ask your administrator."));
    Lab lab = Vendor.study(folder, server, Vendor.CHAT).frozen();
    lab.on("run").fails(3, "Ask your administrator");

    server.script(vendor);

    assertEachCallWasPaidOnce(lab.ran(), 125);
  }

  @Test
  void aCallThatTheServerCouldNotParseCountsAgainstTheModel() throws IOException {
    server.script(
        asked ->
            asked.lastMessage().startsWith("Thank")
                ? ChatServer.error(400, "tool_use_failed", "No.")
                : vendor.apply(asked));

    Lab lab = Vendor.study(folder, server, Vendor.CHAT).frozen().ran();

    assertThat(Stockroom.column(lab, "a", "new-item", "invalid_calls")).containsExactly("0", "1");
    assertThat(server.asked())
        .map(ChatServer.Asked::lastMessage)
        .contains("Invalid call: it could not be parsed.");
    LiveStudy.assertAudited(lab);
  }

  @Test
  void promptsThatAllCountTheSameGetACaveat() {
    server.script(
        asked ->
            ChatServer.status(
                200,
                """
                {"choices": [{"message": {"content": "1"}}], "usage": {"prompt_tokens": 512, "completion_tokens": 1}}
                """));

    Lab lab =
        server
            .study(folder, "concurrency: 2")
            .edit("specs/s.yaml", "count: 24", "count: 4")
            .frozen();

    assertThat(lab.on("run").passes().out())
        .containsIgnoringWhitespaces("may have shortened the prompts of m");
  }

  @Test
  void theVendorsOwnTypesAcceptEveryScriptedBody() throws IOException, InterruptedException {
    int number = 0;
    for (String api : List.of(Vendor.CHAT, Vendor.RESPONSES, Vendor.MESSAGES)) {
      vendor.answered = 0.9;
      Vendor.study(folder.resolve("s" + number++), server, api + ", batch: true").frozen().ran();
    }
    Lab lab = new Lab(folder).write("bodies.json", Json.pretty(vendor.bodies));
    Path script =
        Path.of(System.getProperty("assay.root"), "cli/src/test/resources/peers/check_bodies.py");

    assertThat(Python.run(lab, "python", script.toString(), "bodies.json").passes().out())
        .contains("11 kinds");
  }
}
