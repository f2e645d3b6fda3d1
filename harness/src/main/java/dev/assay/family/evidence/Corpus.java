package dev.assay.family.evidence;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.io.digest.Draws;
import dev.assay.io.json.Json;
import dev.assay.io.yaml.Document;
import dev.assay.io.yaml.YamlReader;
import dev.assay.problem.Problem;
import dev.assay.problem.Refusal;
import dev.assay.problem.Suggestions;
import dev.assay.spi.Inputs;
import dev.assay.task.evidence.Criteria;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Loads a domain and its cases, and checks each against the other. It also makes negative controls
 * from the cases.
 */
record Corpus(Document document, Domain domain, RecordFinder finder, List<CaseFile> cases) {
  /** A negative control: a copy of a case, in which one accused target has been made healthy. */
  record NegativeControl(CaseFile file, String target) {}

  /** Reads a domain's file, or else its program's stored answers. It starts no program. */
  static Corpus read(Inputs inputs, JsonNode setting, String folder) throws IOException {
    if (setting.isObject()) {
      DomainProgram program = Json.bind(setting, DomainProgram.class);
      return DomainProtocol.corpus(inputs, program, folder, StoredAnswers.source(inputs, program));
    }
    List<Problem> problems = new ArrayList<>();
    String path = setting.asText();
    Document document =
        YamlReader.parse(inputs.shown(path), CaseReader.text(inputs, path), problems);
    Domain domain = Domain.of(document, problems);
    return new Corpus(
            document,
            domain,
            file -> target -> file.recordsOf(target, domain),
            CaseReader.read(inputs, folder, domain))
        .checked();
  }

  /** Refuses a domain that does not fit the cases. */
  Corpus checked() {
    List<Problem> problems = new ArrayList<>();
    Map<String, List<CaseFile.TargetRecord>> seen =
        cases.stream()
            .flatMap(file -> file.targets().stream().map(finder.in(file)))
            .flatMap(List::stream)
            .flatMap(List::stream)
            .collect(
                Collectors.groupingBy(
                    CaseFile.TargetRecord::kind, TreeMap::new, Collectors.toList()));
    if (seen.isEmpty()) {
      problems.add(
          document.invalid(
              "/kinds",
              "no target of any case has a record where these kinds look, so nothing would be"
                  + " scored. Check each kind's 'in', and the records' ids, against the"
                  + " observations."));
    }
    seen.forEach((kind, sightings) -> checkFields(kind, sightings, problems));
    Refusal.ifAny(problems);
    return this;
  }

  Truth truth(CaseFile file, @Nullable String planted) {
    return Truth.of(file, domain, finder, planted);
  }

  /**
   * Reports fields that no record has, since a rule with a misspelt field would silently leave its
   * targets to a later rule.
   */
  private void checkFields(String name, List<CaseFile.TargetRecord> seen, List<Problem> problems) {
    Domain.Kind kind = requireNonNull(domain.kinds().get(name));
    String at = Document.child("/kinds", name);
    Predicate<String> absent =
        field ->
            seen.stream()
                .allMatch(
                    each ->
                        Criteria.value(field, each.record(), each.observation()).isMissingNode());
    Set<String> fields =
        seen.stream()
            .flatMap(each -> each.record().propertyStream())
            .map(Map.Entry::getKey)
            .collect(Collectors.toSet());
    for (int i = 0; i < kind.rules().size(); i++) {
      String when = at + "/rules/" + i + "/when";
      kind.rules()
          .get(i)
          .when()
          .forEachEntry(
              (tested, tests) ->
                  Stream.of(tested, tests.path("among").asText(tested))
                      .filter(field -> !tests.has("present") && absent.test(field))
                      .forEach(
                          field ->
                              problems.add(
                                  document.invalid(
                                      Document.child(when, tested),
                                      "no "
                                          + name
                                          + " in any case has the field "
                                          + Problem.quote(field)
                                          + ". "
                                          + Suggestions.forWord(field, fields)
                                          + " If it is only rare, add 'present: true' to its"
                                          + " tests."))));
    }
    ObjectNode healed = kind.healed();
    if (healed != null) {
      healed
          .propertyStream()
          .filter(field -> !fields.contains(field.getKey()))
          .forEach(
              field ->
                  problems.add(
                      document.invalid(
                          Document.child(at + "/healed", field.getKey()),
                          "no "
                              + name
                              + " in any case has the field "
                              + Problem.quote(field.getKey())
                              + ", so it would give a control away. "
                              + Suggestions.forWord(field.getKey(), fields))));
    }
  }

  /**
   * Makes a negative control from a case, if one of its accused targets can be made healthy. The
   * ids, their order, the alert and every other record stay as they are.
   */
  Optional<NegativeControl> control(CaseFile original, long seed) {
    List<String> accused =
        original.targets().stream()
            .filter(original::accuses)
            .sorted(
                Comparator.comparingLong(
                    target -> Draws.seed(seed, "planted", original.id(), target)))
            .toList();
    return accused.stream().flatMap(target -> heal(original, target).stream()).findFirst();
  }

  /** The control that one target gives, if the rules call it healthy once it is healed. */
  Optional<NegativeControl> heal(CaseFile original, String target) {
    CaseFile file = original.copy(original.id() + "~control");
    List<List<CaseFile.TargetRecord>> records = finder.in(file).apply(target);
    String kind = Truth.adjudicate(target, records, file, domain).kind();
    ObjectNode healed = kind == null ? null : requireNonNull(domain.kinds().get(kind)).healed();
    if (healed == null) {
      return Optional.empty();
    }
    records.stream()
        .flatMap(List::stream)
        .forEach(
            seen ->
                healed.forEachEntry(
                    (field, value) -> {
                      if (value.isNull()) {
                        seen.record().remove(field);
                      } else {
                        seen.record().set(field, value);
                      }
                    }));
    String label = Truth.adjudicate(target, finder.in(file).apply(target), file, domain).label();
    return domain.healthy().equals(label)
        ? Optional.of(new NegativeControl(file, target))
        : Optional.empty();
  }
}
