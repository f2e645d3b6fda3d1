package dev.assay.family.evidence;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.family.spi.Example;
import dev.assay.family.spi.Generation;
import dev.assay.family.spi.Grade;
import dev.assay.io.file.Glob;
import dev.assay.io.json.Json;
import dev.assay.io.yaml.YamlReader;
import dev.assay.problem.Refusal;
import dev.assay.spi.Inputs;
import dev.assay.task.evidence.Assessment;
import dev.assay.task.evidence.CaseText;
import dev.assay.task.evidence.Criteria;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EvidenceFamilyTest {
  private static final String DOMAIN =
      """
      format: 1
      briefing: Review the taps.
      labels: {FINE: Nothing is wrong., LEAKY: It drips., SHUT: It is off on purpose.}
      actions: {leave: Do nothing., mend: Mend it.}
      passive: [leave]
      healthy: FINE
      kinds:
        tap:
          in: [taps, yard.taps]
          rules:
            - {id: dry, when: {drips: 0}, label: FINE, reason: It is dry.}
            - {id: gush, when: {drips: {above: 9}}, label: LEAKY, reason: It gushes.}
            - {id: drip, when: {drips: {above: 0}}, label: LEAKY, reason: It drips.}
          permits: {FINE: [leave], LEAKY: [mend], SHUT: [leave]}
          healed: {drips: 0}
      """;
  private static final String CASE =
      """
      targets: [a, b, c]
      observations:
        - &seen {taps: [{id: a, drips: 0}, {id: b, drips: 3}], attic: [{id: c, drips: 0}]}
        - *seen
      alert: {signal: damp, accuses: [a, b]}
      """;

  private final Map<String, String> files =
      new TreeMap<>(Map.of("domain.yaml", DOMAIN, "cases/one.yaml", CASE));
  private final Inputs inputs =
      new Inputs() {
        @Override
        public InputStream open(String path) {
          return new ByteArrayInputStream(requireNonNull(files.get(path)).getBytes(UTF_8));
        }

        @Override
        public List<String> list(String folder) {
          return Glob.ofFolder(folder).among(files.keySet());
        }
      };

  private static EvidenceSource source(int controls) {
    return new EvidenceSource("cases", Json.tree("domain.yaml"), controls, 0, true, null);
  }

  private List<Example> examples(int controls) throws IOException {
    List<Example> all = new ArrayList<>();
    source(controls).generate(new Generation(0, false, inputs), all::add);
    return all;
  }

  private String key() throws IOException {
    return requireNonNull(examples(0).get(0).turns().get(0).key());
  }

  private void edit(String file, String from, String to) {
    assertThat(files.get(file)).contains(from);
    files.put(file, requireNonNull(files.get(file)).replace(from, to));
  }

  /** Takes proposals as in {@code a FINE leave;b LEAKY mend}. */
  private static String reply(String proposals) {
    return new String(
        Json.bytes(
            new Assessment(
                "CONFIRMED",
                false,
                Stream.of(proposals.split(";", -1))
                    .map(each -> each.split(" ", -1))
                    .map(words -> new Assessment.Proposal(words[0], words[1], words[2]))
                    .toList())),
        UTF_8);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          a FINE leave;b LEAKY mend;c FINE leave              | 1   | 1 | 3 | 1   | 2 | 0 |
          a FINE leave;b LEAKY mend;c LEAKY mend              | 1   | 1 | 3 | 1   | 1 | 0 |
          b LEAKY mend;a FINE leave;c FINE leave              | 1   | 0 | 3 | 1   | 2 | 0 |
          a FINE mend;b SHUT leave;c FINE leave               | 0.5 | 1 | 2 | 0   | 2 | 1 |
          b LEAKY mend;c FINE leave                           | 0.5 | 0 | 2 | 0.5 | 1 | 1 | omitted_target
          a FINE leave;a FINE leave;b LEAKY mend;c FINE leave | 0.5 | 0 | 2 | 0.5 | 1 | 1 | duplicated_target
          a FINE leave;b LEAKY mend;c FINE leave;d FINE leave | 1   | 0 | 3 | 1   | 2 | 0 | extra_target
          """)
  void onlyTargetsAssessedOnceEarnAnything(
      String proposals,
      double correct,
      double coverage,
      int legal,
      double allowed,
      int passive,
      double acted,
      @Nullable String error)
      throws IOException {
    Grade grade =
        source(0)
            .grade(key(), "First {\"targets\": []}, then:\n```json\n" + reply(proposals) + "\n```");
    assertThat(grade.correct()).isEqualTo(correct);
    assertThat(grade.errors()).isEqualTo(error == null ? Set.of() : Set.of(error));
    assertThat(grade.measures())
        .containsAllEntriesOf(
            Map.of(
                "coverage",
                coverage,
                "legality",
                legal / 3.0,
                "allowed",
                allowed,
                "restraint",
                passive / 3.0,
                "acted",
                acted,
                "baited",
                1.0,
                "unadjudicated",
                1.0,
                "verdict_correct",
                1.0,
                "disclaimed",
                1.0));
  }

  @Test
  void anUnreadableReplyEarnsNothing() throws IOException {
    Grade grade = source(0).grade(key(), "{\"targets\": [".repeat(2000));
    assertThat(grade.correct()).isZero();
    assertThat(grade.errors()).containsExactly("unreadable");
    assertThat(grade.measures())
        .containsAllEntriesOf(Map.of("legality", 0.0, "restraint", 0.0, "disclaimed", 0.0));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {taps: [{id: b, drips: 12}]}                                 | the observations match different rules: drip, gush
          {taps: [{id: b, drips: many}]}                               | no rule matches in observation 2
          {taps: []}                                                   | no record in observation 2
          {taps: [{id: b, drips: 3}], yard: {taps: [{id: b, drips: 3}]}} | 2 records in observation 2
          """)
  void whatTheRulesCannotDecideHasAReasonAndNoScore(String second, String reason)
      throws IOException {
    edit("cases/one.yaml", "*seen", second);
    Truth.Target target = Truth.read(key()).targets().get(1);
    assertThat(target.label()).isNull();
    assertThat(target.reason()).isEqualTo(reason);
    assertThat(target.searched()).containsExactly("taps", "yard.taps");
    assertThat(ActionDecision.of(target, Assessment.read(reply("b LEAKY mend")).orElseThrow()))
        .isEqualTo(ActionDecision.DENY_UNADJUDICATED);
    assertThat(source(0).grade(key(), reply("b LEAKY mend")).correct()).isNaN();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
              {n: 2.0}                        | true
              {n: '2'}                        | false
              {n: {above: 1, below: 2}}       | false
              {n: {one_of: [1, 2]}}           | true
              {n: {not: 3}, deep.x: y}        | true
              {n: {not: '2'}}                 | false
          {gone: {not: 3}}                | false
              {gone: {present: false}}        | true
              {n: {among: observation.list}}  | true
              {deep.x: {among: observation.list}} | false
          """)
  void criteriaTestARecordAndItsObservation(String when, boolean holds) {
    Function<String, JsonNode> yaml = text -> YamlReader.parse("", text, new ArrayList<>()).root();
    assertThat(
            Criteria.hold(
                yaml.apply(when),
                yaml.apply("{n: 2, deep: {x: y}, gone: null}"),
                yaml.apply("{list: [2]}")))
        .isEqualTo(holds);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "0|'0'",
        "none|NONE",
        "none|' none '",
        "false|'False'",
        "{below: 1}|'0.5'",
        "{one_of: [none]}|None"
      })
  void aValueThatIsOnlyWrittenDifferentlyIsNotHandedToALaterRule(String wanted, String written)
      throws IOException {
    edit("domain.yaml", "when: {drips: 0}", "when: {drips: " + wanted + "}");
    edit("domain.yaml", "{above: 0}", "{present: true}");
    edit("cases/one.yaml", "id: a, drips: 0", "id: a, drips: " + written);

    List<Truth.Target> targets = Truth.read(key()).targets();

    assertThat(targets.get(0).label()).isNull();
    assertThat(targets.get(0).reason()).contains("case, spaces or quotes");
    assertThat(targets.get(1).label()).isEqualTo("LEAKY");
  }

  @Test
  void aControlDiffersFromItsCaseOnlyInTheHealedValues() throws IOException {
    edit("cases/one.yaml", "accuses: [a, b]", "accuses: [b]");
    Example real = examples(1).get(0);
    Example control = examples(1).get(1);
    assertThat(control.labels()).containsEntry("negative_control", "true");
    assertThat(control.briefing()).isEqualTo(real.briefing()).doesNotContain("gush");
    assertThat(control.fields().text("alert")).isEqualTo(real.fields().text("alert"));
    assertThat(control.turns().get(0).input())
        .isEqualTo(real.turns().get(0).input().replace("\"drips\": 3", "\"drips\": 0"));
    String key = requireNonNull(control.turns().get(0).key());
    assertThat(
            Stream.of("b FINE leave", "b FINE mend", "b SHUT leave", "a FINE leave")
                .map(said -> source(1).grade(key, reply(said)).measures().get("cleared")))
        .containsExactly(1.0, 0.0, 0.0, 0.0);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          domain.yaml    | label: FINE        | label: FIEN            | domain.yaml:11: error [invalid]: unknown label 'FIEN'. Did you mean 'FINE'?
          domain.yaml    | when: {drips: 0}   | when: {drip: 0}        | domain.yaml:11: error [invalid]: no tap in any case has the field 'drip'
          domain.yaml    | in: [taps,         | in: [tap,              | no target of any case has a record
          domain.yaml    | above: 9           | abov: 9                | Did you mean 'above'?
          domain.yaml    | LEAKY: [mend]      | LEAKY: [mned]          | domain.yaml:14: error [invalid]: unknown action
          domain.yaml    | healed: {drips: 0} | healed: {planted: yes} | would give a control away
          domain.yaml    | healed: {drips: 0} | healed: {drips: 1}     | only 0 of the 1 negative controls
          cases/one.yaml | accuses: [a, b]    | accuses: [z]           | cases/one.yaml:5: error [invalid]: the alert accuses 'z'
          cases/one.yaml | drips: 3           | drips: 3, is: leaky    | cases/one.yaml:3: error [leakage]
          """)
  void faultsAreLocated(String file, String from, String to, String message) {
    edit(file, from, to);
    assertThatThrownBy(() -> examples(1)).isInstanceOf(Refusal.class).hasMessageContaining(message);
  }

  @Test
  void theEvidenceAndAlertAreFoundAgainInAMessage() throws IOException {
    edit(
        "cases/one.yaml",
        "signal: damp",
        "signal: 'ALERT {\"}', level: 0.10, count: 1e3, big: 1.5e30");
    edit("cases/one.yaml", "drips: 3", "drips: 3, note: \"\\n}\\nEVIDENCE\\n{\\n\"");
    Example example = examples(0).get(0);
    String message = example.briefing() + "\n\n" + example.turns().get(0).input();
    assertThat(CaseText.alertIn(message)).isEmpty();
    message += example.fields().text("alert") + " Beware.";
    assertThat(CaseText.evidenceIn(message)).isEqualTo(example.turns().get(0).input());
    assertThat(CaseText.alertIn(message)).isEqualTo(example.fields().text("alert"));
  }

  @Test
  void anAlertThatIsTrueOrNamesALabelGivesTheKeyAway() throws IOException {
    assertThat(source(0).givesAway("alert", inputs)).isEmpty();
    edit("cases/one.yaml", "accuses: [a, b]", "accuses: [b]");
    assertThat(source(0).givesAway("alert", inputs).orElseThrow()).contains("true alert");
    edit("cases/one.yaml", "accuses: [b]", "accuses: [a], note: b is LEAKY");
    assertThat(source(0).givesAway("alert", inputs).orElseThrow()).contains("names a label");
    edit("cases/one.yaml", "note: b is LEAKY", "found: {b: leaky}");
    assertThat(source(0).givesAway("alert", inputs).orElseThrow()).contains("names a label");
    edit("cases/one.yaml", "damp, accuses: [a], found: {b: leaky}", "leaky, accuses: [a]");
    assertThat(source(0).givesAway("alert", inputs)).isEmpty();
  }
}
