package dev.assay.family.evidence;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.io.json.Json;
import dev.assay.io.yaml.Document;
import dev.assay.problem.Problem;
import dev.assay.problem.Refusal;
import dev.assay.problem.Suggestions;
import dev.assay.spi.Inputs;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Builds the requests to a domain's program, and checks its answers, whether they are fresh or
 * stored.
 */
final class DomainProtocol {
  private final Inputs inputs;
  private final DomainProgram program;
  private final Source source;

  /** Where the answers come from. */
  @FunctionalInterface
  interface Source {
    /**
     * Returns one field of the answer to a request.
     *
     * @param about what is asked, in words for a message
     */
    JsonNode answer(ObjectNode request, String field, String about);
  }

  private DomainProtocol(Inputs inputs, DomainProgram program, Source source) {
    this.inputs = inputs;
    this.program = program;
    this.source = source;
  }

  static Corpus corpus(Inputs inputs, DomainProgram program, String folder, Source source)
      throws IOException {
    DomainProtocol protocol = new DomainProtocol(inputs, program, source);
    Document document = protocol.describe();
    Domain domain = Domain.of(document, new ArrayList<>());
    return new Corpus(
            document,
            domain,
            file -> protocol.resolve(file, domain),
            CaseReader.read(inputs, folder, domain))
        .checked();
  }

  /**
   * Returns the description as a domain file whose rules have no tests, so that it gets the same
   * checks.
   */
  private Document describe() {
    JsonNode root =
        source.answer(Json.object().put("op", "describe"), "domain", "the description").deepCopy();
    for (JsonNode kind : root.path("kinds")) {
      if (kind.has("id") || kind.path("rules").valueStream().anyMatch(rule -> rule.has("when"))) {
        throw new Refusal(
            program.fault(
                inputs,
                "describes a kind's 'id' or a rule's 'when', which would have no effect, since it"
                    + " finds and tests the records itself. Leave them out."));
      }
      for (JsonNode rule : kind.path("rules")) {
        if (rule instanceof ObjectNode fields) {
          fields.putObject("when");
        }
      }
    }
    return new Document(inputs.shown(program.files().get(0)), root, Map.of());
  }

  /** The program gets neither the alert nor the case's id, so the truth cannot depend on them. */
  private Function<String, List<List<CaseFile.TargetRecord>>> resolve(
      CaseFile file, Domain domain) {
    ObjectNode request = Json.object().put("op", "resolve");
    request.set("targets", Json.tree(file.targets()));
    request.set("observations", file.observations());
    String about = "case " + Problem.quote(file.id());
    JsonNode answer = source.answer(request, "targets", about);
    Map<String, List<List<CaseFile.TargetRecord>>> found = new HashMap<>();
    for (String target : file.targets()) {
      try {
        found.put(target, records(answer.path(target), file.observations(), domain));
      } catch (IllegalArgumentException e) {
        throw new Refusal(
            program.fault(
                inputs,
                "answered wrongly for the target %s of %s: %s"
                    .formatted(Problem.quote(target), about, e.getMessage())));
      }
    }
    return target -> requireNonNull(found.get(target));
  }

  private static List<List<CaseFile.TargetRecord>> records(
      JsonNode lists, JsonNode observations, Domain domain) {
    if (!lists.isArray()
        || lists.size() != observations.size()
        || !lists.valueStream().allMatch(JsonNode::isArray)) {
      throw new IllegalArgumentException(
          "give a list of records for each of the "
              + observations.size()
              + " observations, and an empty one where there is none.");
    }
    return IntStream.range(0, lists.size())
        .mapToObj(
            i ->
                lists
                    .get(i)
                    .valueStream()
                    .map(each -> record(each, observations.get(i), domain))
                    .toList())
        .toList();
  }

  private static CaseFile.TargetRecord record(JsonNode said, JsonNode observation, Domain domain) {
    String name = said.path("kind").asText();
    Domain.Kind kind = domain.kinds().get(name);
    if (kind == null) {
      throw new IllegalArgumentException(
          "unknown kind "
              + Problem.quote(name)
              + ". "
              + Suggestions.forWord(name, domain.kinds().keySet()));
    }
    String at = said.path("at").asText();
    if (!at.startsWith("/") || !(observation.at(at) instanceof ObjectNode record)) {
      throw new IllegalArgumentException(
          "'at' is "
              + Problem.quote(at)
              + ", which leads to no record in its observation. Give a JSON pointer, such as"
              + " /parcels/0.");
    }
    // A rule that is left out or misspelt would silently hand the target to a later one.
    JsonNode results = said.path("rules");
    List<String> ids = kind.rules().stream().map(Domain.Rule::id).toList();
    if (results.size() != ids.size()
        || !ids.stream().allMatch(id -> results.path(id).isBoolean())) {
      throw new IllegalArgumentException(
          "'rules' must give true or false for each of these, and for no other: "
              + String.join(", ", ids)
              + ".");
    }
    return new CaseFile.TargetRecord(
        name,
        record,
        observation,
        ids.stream().filter(id -> results.path(id).asBoolean()).collect(Collectors.toSet()));
  }
}
