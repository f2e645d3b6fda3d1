package dev.assay.family.evidence;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.io.json.Json;
import dev.assay.problem.Code;
import dev.assay.problem.Problem;
import dev.assay.problem.Refusal;
import dev.assay.process.JsonProcess;
import dev.assay.process.ProcessFailure;
import dev.assay.process.Program;
import dev.assay.provider.spi.Site;
import dev.assay.spi.Inputs;
import dev.assay.study.TaskSet;
import dev.assay.workspace.Study;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;

/**
 * Starts the programs that supply a study's domains, either to store their answers or to confirm
 * the stored ones. Everything else reads the stored answers, so that checking a study runs no one's
 * code.
 */
public final class DomainPrograms {
  private final Inputs inputs;
  private final Site site;

  /** The fresh answers, by the file that they belong in and then by key, in the order asked. */
  private final Map<String, Map<String, StoredAnswers.Entry>> answers = new TreeMap<>();

  private int requests;

  private DomainPrograms(Study study) throws IOException {
    inputs = study.inputs();
    site = new Site(study.resolve(""), name -> Optional.empty());
    for (int variant = 0; variant < study.spec().variants().size(); variant++) {
      for (TaskSet set : study.spec().variant(variant).tasks()) {
        if (set.family().equals(EvidenceFamily.NAME)
            && set.settings().tree().path("domain").isObject()) {
          ask(set.settings().as(EvidenceSource.class));
        }
      }
    }
  }

  /** Stores every answer that the study needs, and returns how many are in each file. */
  public static Map<String, Integer> store(Study study) throws IOException {
    Inputs inputs = study.inputs();
    Map<String, Map<String, StoredAnswers.Entry>> fresh = new DomainPrograms(study).answers;
    for (String path : fresh.keySet()) {
      if (!inputs.matching(path).isEmpty()) {
        // This refuses a file that holds anything but answers, which must not be overwritten.
        StoredAnswers.read(inputs, path);
      }
    }
    Map<String, Integer> counts = new TreeMap<>();
    fresh.forEach(
        (path, entries) -> {
          StoredAnswers.write(study.resolve(path), entries.values());
          counts.put(inputs.shown(path), entries.size());
        });
    return counts;
  }

  /**
   * Refuses stored answers that the programs do not give now, as when they depend on something that
   * is not pinned.
   */
  public static void confirm(Study study) throws IOException {
    for (var file : new DomainPrograms(study).answers.entrySet()) {
      Map<String, StoredAnswers.Entry> stored = StoredAnswers.read(study.inputs(), file.getKey());
      for (StoredAnswers.Entry fresh : file.getValue().values()) {
        StoredAnswers.Entry kept = stored.get(fresh.key());
        if (kept == null || !kept.answer().equals(fresh.answer())) {
          throw new Refusal(
              new Problem(
                  study.inputs().shown(file.getKey()),
                  1,
                  Code.DRIFT,
                  "the domain's program does not give the stored answer for "
                      + fresh.about()
                      + ". Its answers must depend only on the request and on its 'files'. "
                      + StoredAnswers.REMEDY));
        }
      }
    }
  }

  private void ask(EvidenceSource set) throws IOException {
    DomainProgram settings = Json.bind(set.domain(), DomainProgram.class);
    Program program = new Program(settings.command(), settings.files(), List.of());
    Refusal.ifAny(
        program.lacks(site).stream()
            .map(lack -> settings.fault(inputs, "cannot be used: " + lack))
            .toList());
    Function<JsonNode, String> keys = settings.keys(inputs);
    Map<String, StoredAnswers.Entry> own =
        answers.computeIfAbsent(
            Path.of(settings.answers()).normalize().toString(), path -> new LinkedHashMap<>());
    try (JsonProcess process = JsonProcess.start(program.launch(site))) {
      Corpus corpus =
          DomainProtocol.corpus(
              inputs,
              settings,
              set.cases(),
              (request, field, about) ->
                  own.computeIfAbsent(
                          keys.apply(request),
                          key ->
                              StoredAnswers.Entry.of(
                                  key, about, exchange(process, settings, request, field, about)))
                      .answer());
      // The seed chooses among the possible controls, and may not be known yet, so all are asked
      // about.
      if (set.controls() > 0) {
        corpus
            .cases()
            .forEach(
                file ->
                    file.targets().stream()
                        .filter(file::accuses)
                        .forEach(target -> corpus.heal(file, target)));
      }
    } catch (ProcessFailure failure) {
      throw new Refusal(settings.fault(inputs, String.valueOf(failure.getMessage())));
    }
  }

  private JsonNode exchange(
      JsonProcess process, DomainProgram settings, ObjectNode request, String field, String about) {
    int id = ++requests;
    try {
      return process.exchange(
          Json.object().put("id", id).setAll(request),
          Duration.ofMillis(Math.round(settings.timeout() * 1000)),
          reply -> {
            if (reply.has("id") && reply.path("id").asInt() != id) {
              throw new IllegalArgumentException("has another request's id");
            }
            if (reply.hasNonNull("error") || !reply.path(field).isObject()) {
              throw new IllegalArgumentException("has an error, or no object '" + field + "'");
            }
            return reply.path(field);
          });
    } catch (ProcessFailure failure) {
      throw new Refusal(
          settings.fault(inputs, "was asked for " + about + ", and " + failure.getMessage()));
    }
  }
}
