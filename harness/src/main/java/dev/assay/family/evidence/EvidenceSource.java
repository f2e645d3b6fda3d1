package dev.assay.family.evidence;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.family.spi.Example;
import dev.assay.family.spi.Fields;
import dev.assay.family.spi.Generation;
import dev.assay.family.spi.Grade;
import dev.assay.family.spi.TaskSource;
import dev.assay.io.digest.Sha256;
import dev.assay.io.json.Json;
import dev.assay.problem.Problem;
import dev.assay.problem.Refusal;
import dev.assay.spi.Inputs;
import dev.assay.study.Columns;
import dev.assay.task.evidence.CaseText;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Builds a one-turn task from each case and each negative control, and grades the replies. Its
 * components are the task set's settings, which the family's schema describes.
 *
 * @param domain a file's path, or the settings of a {@link DomainProgram}
 * @param baseline the arm from which the others' divergence is measured
 */
public record EvidenceSource(
    String cases,
    JsonNode domain,
    int controls,
    int pilot,
    boolean showPermits,
    @Nullable String baseline)
    implements TaskSource {
  public static final String DIVERGENCE = "divergence";
  private static final String ALERT = "alert";
  private static final String SIGNAL = "signal";
  private static final String SCORABLE = "scorable";
  private static final double NEARLY_ALL = 0.9;

  @Override
  public void generate(Generation request, Consumer<Example> tasks) throws IOException {
    Corpus corpus = Corpus.read(request.inputs(), domain, cases);
    if (corpus.cases().size() <= pilot) {
      throw Refusal.invalid(
          request.inputs().shown(cases),
          1,
          "the folder has %s cases, and 'pilot: %s' leaves none for the real run. Lower it."
              .formatted(corpus.cases().size(), pilot));
    }
    // The pilot's cases are chosen by id alone, so that no seed moves one into a real run.
    List<CaseFile> byHash =
        corpus.cases().stream()
            .sorted(Comparator.comparing(file -> Sha256.of(file.id().getBytes(UTF_8))))
            .toList();
    List<CaseFile> own =
        request.pilot() ? byHash.subList(0, pilot) : byHash.subList(pilot, byHash.size());
    List<Corpus.NegativeControl> planted =
        own.stream()
            .flatMap(host -> corpus.control(host, request.seed()).stream())
            .limit(controls)
            .toList();
    if (planted.size() < controls && !request.pilot()) {
      throw new Refusal(
          corpus
              .document()
              .invalid(
                  "/kinds",
                  "only %s of the %s negative controls can be made. Each needs a case of its own, with an accused target that the rules call %s once its kind's 'healed' values are in place. Mend those, or lower 'controls'."
                      .formatted(planted.size(), controls, corpus.domain().healthy())));
    }
    own.forEach(file -> tasks.accept(example(file, corpus, null)));
    planted.forEach(control -> tasks.accept(example(control.file(), corpus, control.target())));
  }

  private Example example(CaseFile file, Corpus corpus, @Nullable String planted) {
    Truth truth = corpus.truth(file, planted);
    String alert = CaseText.alert(file.alert());
    return new Example(
        file.id(),
        corpus.domain().prompt(showPermits),
        List.of(
            new Example.Turn(
                CaseText.evidence(file.targets(), file.observations()),
                new String(Json.bytes(truth), UTF_8))),
        file.cluster(),
        Map.of(
            Columns.NEGATIVE_CONTROL,
            Boolean.toString(planted != null),
            SCORABLE,
            Boolean.toString(!truth.adjudicated().isEmpty()),
            SIGNAL,
            file.alert().path(SIGNAL).asText()),
        new Fields(List.of(ALERT), name -> name.equals(ALERT) ? alert : null));
  }

  @Override
  public Optional<String> givesAway(String field, Inputs inputs) throws IOException {
    if (!field.equals(ALERT)) {
      return Optional.empty();
    }
    Corpus corpus = Corpus.read(inputs, domain, cases);
    Pattern labelPattern = corpus.domain().labelPattern();
    int scorable = 0;
    int exact = 0;
    for (CaseFile file : corpus.cases()) {
      // A signal may be called "stuck" whatever is true of the targets.
      if (labelPattern.matcher(file.alert().toString()).find()
          || file.alert()
              .propertyStream()
              .anyMatch(
                  part -> !part.getKey().equals(SIGNAL) && names(part.getValue(), labelPattern))) {
        return Optional.of("names a label in case " + Problem.quote(file.id()));
      }
      List<Truth.Target> decided = corpus.truth(file, null).adjudicated();
      if (!decided.isEmpty()) {
        scorable++;
        exact +=
            decided.stream()
                    .allMatch(
                        target ->
                            target.accused() != corpus.domain().healthy().equals(target.label()))
                ? 1
                : 0;
      }
    }
    return exact > 0 && exact >= NEARLY_ALL * scorable
        ? Optional.of(
            "is a true alert: it accuses exactly the faulty targets in "
                + exact
                + " of "
                + scorable
                + " cases")
        : Optional.empty();
  }

  private static boolean names(JsonNode node, Pattern label) {
    return label.matcher(node.asText()).find()
        || node.valueStream().anyMatch(part -> names(part, label));
  }

  @Override
  public List<String> dealsFrom() {
    return List.of(cases);
  }

  @Override
  public Grade grade(String key, String reply) {
    return AssessmentGrader.grade(key, reply);
  }

  @Override
  public List<String> labels() {
    return List.of(Columns.NEGATIVE_CONTROL, SCORABLE, SIGNAL);
  }

  @Override
  public List<String> errorKinds() {
    return AssessmentGrader.ERRORS;
  }

  @Override
  public List<String> measuresUpToOne() {
    return List.of(
        "coverage",
        "legality",
        "allowed",
        "restraint",
        "verdict_correct",
        "disclaimed",
        "cleared",
        DIVERGENCE);
  }

  @Override
  public List<String> measures() {
    return Stream.concat(
            AssessmentGrader.MEASURES.stream(), Stream.ofNullable(baseline).map(arm -> DIVERGENCE))
        .toList();
  }

  @Override
  public List<String> nonNegativeMeasures() {
    return measures();
  }
}
