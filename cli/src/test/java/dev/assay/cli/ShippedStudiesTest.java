package dev.assay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.analysis.row.Field;
import dev.assay.io.json.Json;
import dev.assay.provider.simulated.SimulatedProvider;
import dev.assay.provider.spi.Message;
import dev.assay.provider.spi.Model;
import dev.assay.provider.spi.Request;
import dev.assay.provider.spi.Site;
import dev.assay.run.LocalStore;
import dev.assay.spi.Settings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The studies in this repository's own workspace, in a copy of it. */
@Tag("slow")
class ShippedStudiesTest {
  private static final LocalStore ROOT = new LocalStore(Path.of(System.getProperty("assay.root")));

  @TempDir Path folder;
  private Lab lab;

  static Stream<String> studies() throws IOException {
    // A live study cannot be made again byte for byte, so ExampleRunTest audits its stored run.
    return ROOT.list("specs").stream()
        .map(file -> file.replaceAll("specs/|\\.yaml", ""))
        .filter(study -> !study.startsWith("local-"));
  }

  @BeforeEach
  void copy() throws IOException {
    lab = new Lab(folder);
    for (String part :
        List.of("specs", "prereg", "data", "examples", "governance/forbidden-claims.yaml")) {
      for (String file : part.contains(".") ? List.of(part) : ROOT.list(part)) {
        new LocalStore(folder).write(file, ROOT.bytes(file));
      }
    }
  }

  @ParameterizedTest
  @MethodSource("studies")
  void givesWhatItsLedgerRecordsAndPassesTheAudit(String study) {
    String ledger = lab.read("prereg/" + study + ".ledger.jsonl");
    lab.assay("run", lab.path("specs/" + study + ".yaml")).passes();
    assertThat(lab.read("prereg/" + study + ".ledger.jsonl"))
        .contains("\"finish\"")
        .isEqualTo(ledger);
    lab.assay("audit", lab.path("runs/" + study)).passes();
  }

  @Test
  void oneRunsOverHttpWithOnlyItsModelChanged() throws IOException {
    Settings perfect =
        new Settings(
            Json.object()
                .put("recall", 1)
                .put("half_length", 1e9)
                .put("steepness", 9)
                .put("middle", 1));
    ThreadLocal<Model> model =
        ThreadLocal.withInitial(
            () ->
                new SimulatedProvider().open(perfect, new Site(folder, name -> Optional.empty())));
    try (ChatServer server =
        new ChatServer(
            asked -> {
              String reply =
                  model
                      .get()
                      .reply(
                          new Request(
                              List.of(Json.bind(asked.body().path("messages"), Message[].class)),
                              0))
                      .content();
              // It falls silent on turn 7, so that each oracle has an error to be told of.
              return ChatServer.reply(asked.lastMessage().contains("Turn 7\n") ? "" : reply);
            })) {
      String spec = "specs/forked-oracle.yaml";
      lab.write(
          spec,
          lab.read(spec)
              .replaceFirst(
                  "\\{provider: simulated.*",
                  "{provider: openai, model: m, base_url: '" + server.url() + "'}"));
      lab.delete("prereg/forked-oracle.lock.json")
          .delete("prereg/forked-oracle.ledger.jsonl")
          .assay("freeze", lab.path(spec))
          .passes();
      assertThat(lab.assay("run", lab.path(spec)).passes().out())
          .contains("sim (summary): 100 calls")
          .containsPattern("probe-reground\\S+ +0\\.9\\d+ +100% +turn 6 +100% +1.00 +0%");
      assertThat(lab.rows("runs/forked-oracle/hypotheses.csv"))
          .hasSize(7)
          .allMatch(
              row ->
                  row.get(Field.EVIDENCE).equals("live")
                      && row.get(Field.VALUE).equals("0.000000"));
      lab.assay("audit", lab.path("runs/forked-oracle")).passes();
    }
  }
}
