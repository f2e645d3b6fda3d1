package dev.assay.cli.export;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.cli.report.Numerals;
import dev.assay.governance.claim.ClaimMatcher;
import dev.assay.governance.claim.ForbiddenClaim;
import dev.assay.io.file.Glob;
import dev.assay.io.json.Json;
import dev.assay.ledger.Entry;
import dev.assay.ledger.Ledger;
import dev.assay.lock.Lock;
import dev.assay.study.Hypothesis;
import dev.assay.study.Labels;
import dev.assay.study.Metric;
import dev.assay.study.Prereg;
import dev.assay.study.Spec;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes a frozen plan as Markdown, under the headings of the OSF Preregistration form. */
public final class Registration {
  private final StringBuilder out = new StringBuilder();
  private final Lock lock;
  private final Prereg prereg;
  private final Spec spec;
  private final Wording wording;
  private final Map<ForbiddenClaim, ClaimMatcher> claims = new LinkedHashMap<>();

  private Registration(Lock lock, Spec spec) {
    this.lock = lock;
    this.spec = spec;
    this.prereg = lock.judged();
    this.wording = new Wording(lock, spec, prereg);
    lock.claimsInForce().stream()
        .map(entry -> Json.bind(entry, ForbiddenClaim.class))
        .forEach(claim -> claims.put(claim, ClaimMatcher.of(claim)));
  }

  public static String of(Lock lock, Spec spec, Ledger ledger) {
    Registration plan = new Registration(lock, spec);
    plan.heading("#", "Pre-registration of " + lock.study());
    plan.information();
    plan.design();
    plan.sampling(ledger);
    plan.variables();
    plan.analysis();
    plan.other(ledger);
    return plan.out.toString().stripTrailing() + "\n";
  }

  private void information() {
    heading("##", "Study information");
    section("Research question", prereg.question());
    items("Hypotheses", prereg.hypotheses().stream().map(this::hypothesis));
  }

  private String hypothesis(Hypothesis own) {
    List<String> text =
        new ArrayList<>(List.of(own.id() + ": " + Wording.sentence(own.statement())));
    if (own.estimate() != null) {
      text.add(
          "The estimate is "
              + own.estimate()
              + (own.predict() == null
                  ? ", which is reported with no prediction."
                  : ", and it is predicted to be " + own.predict().words() + "."));
    }
    Map<String, Collection<String>> clauses = new LinkedHashMap<>();
    clauses.put("It holds if all of %s hold.", own.allOf());
    clauses.put("The compared arms may differ in %s.", own.varies());
    clauses.put(
        "It uses only tasks with %s.",
        own.where().entrySet().stream()
            .map(is -> is.getKey() + " " + String.join(" or ", is.getValue()))
            .toList());
    clauses.put("It is judged separately for each %s.", own.by());
    clauses.put("It is averaged over %s.", own.pool());
    clauses.put("It is judged only if there is support for %s.", own.requires());
    clauses.put(
        "Its comparison is not matched, because: %s",
        Stream.ofNullable(own.ecological()).map(Wording::sentence).toList());
    clauses.put(
        "It was dropped after outcomes existed, because: %s",
        Stream.ofNullable(prereg.dropped().get(own.id())).map(Wording::sentence).toList());
    clauses.forEach(
        (form, items) -> text.add(items.isEmpty() ? "" : form.formatted(Wording.list(items))));
    return String.join(" ", text) + (own.exploratory() ? " It is exploratory." : "");
  }

  private void design() {
    heading("##", "Design plan");
    section("Study type and design", wording.design());
    section(
        "Blinding",
        spec.isRecorded()
            ? "Assay does not control what was seen when the outcomes were made."
            : "No arm can read an answer key, unless it is declared privileged below.");
    section(
        "Randomization",
        lock.seedsFromTimestamp()
            ? "Every random draw derives from a timestamp that a third party signed at the freeze."
            : "Every random draw derives from the seed " + spec.seed() + ".");
  }

  private void sampling(Ledger ledger) {
    heading("##", "Sampling plan");
    boolean existed =
        spec.recorded().stream()
            .filter(file -> !file.pilot())
            .flatMap(
                file -> Glob.select(file.file(), lock.versions().get(0).inputs().keySet()).stream())
            .anyMatch(path -> lock.versions().get(0).inputs().get(path) != null);
    section(
        "Existing data",
        (existed
                ? "Recorded outcomes already existed when the plan was frozen."
                : "The workspace held no outcomes of this study's real run when the plan was"
                    + " frozen.")
            + " The ledger shows "
            + Numerals.counted(
                ledger.entries().stream()
                    .takeWhile(entry -> entry.event() != Entry.Event.FREEZE)
                    .filter(entry -> entry.event() == Entry.Event.PILOT)
                    .count(),
                "start")
            + " of a pilot before the freeze.");
    items(
        "Data collection and sample size",
        lock.spec()
            .path(spec.isRecorded() ? "recorded" : "tasks")
            .valueStream()
            .map(
                source ->
                    (spec.isRecorded() ? "Outcomes with " : "Tasks with ") + words(source) + "."));
    section(
        "Stopping rule",
        prereg.analysis().stopping() != null || !prereg.analysis().looks().isEmpty()
            ? "The run may end at one of the looks that the analysis plan gives."
            : "Every task is used, and there are no interim looks.");
  }

  private void variables() {
    heading("##", "Variables");
    items(
        "Manipulated variables",
        Stream.of("arms", "models", "judges", "embedders", "signals")
            .flatMap(
                kind ->
                    lock.spec()
                        .path(kind)
                        .propertyStream()
                        .map(
                            entry ->
                                "The %s %s has %s."
                                    .formatted(
                                        kind.substring(0, kind.length() - 1),
                                        entry.getKey(),
                                        entry.getValue().isEmpty()
                                            ? "no settings of its own"
                                            : words(entry.getValue())))));
    items(
        "Measured variables",
        prereg.usedMetrics().entrySet().stream()
            .filter(metric -> !metric.getKey().equals(Labels.JUDGED))
            .map(metric -> "The metric " + metric.getKey() + " is " + metric(metric.getValue())));
  }

  private static String metric(Metric metric) {
    Metric.OverTrials trials = metric.overTrials();
    return (metric.atLeast() == null
            ? ""
            : "whether at least " + Wording.plain(metric.atLeast()) + " is reached by ")
        + "the "
        + metric.reduction().name().toLowerCase(Locale.ROOT)
        + " of the measure '"
        + metric.measure()
        + "' over a trajectory's turns"
        + (metric.where().isEmpty() ? "" : " with " + words(Json.tree(metric.where())))
        + (trials == null
            ? ", averaged over a task's trials."
            : ", as the chance that this holds in %s of %d trials."
                .formatted(trials.all() ? "all" : "any", trials.k()));
  }

  private void analysis() {
    heading("##", "Analysis plan");
    section("Statistical models", wording.analysis());
    section("Inference criteria", wording.criteria());
    section("Data exclusion and missing data", wording.missing());
    items(
        "Further analyses",
        Stream.of("ranking", "utility", "sensitivity", "labels")
            .filter(lock.prereg()::has)
            .map(
                key ->
                    "The plan registers " + key + ", with " + words(lock.prereg().get(key)) + "."));
  }

  private void other(Ledger ledger) {
    heading("##", "Other");
    items("Caveats", wording.caveats().stream());
    items(
        "Claims that will not be made",
        claims.keySet().stream()
            .map(
                claim ->
                    Wording.sentence(claim.claim())
                        + " The reason is: "
                        + Wording.sentence(claim.because())));
    items("Amendments", wording.amendments().stream());
    items(
        "Digests",
        Stream.concat(
            Stream.of(
                "The SHA-256 digest of this plan's lock is %s. The ledger dates the freeze at %s."
                    .formatted(
                        lock.sha256(),
                        ledger
                            .last(entry -> entry.event() == Entry.Event.FREEZE)
                            .orElseThrow()
                            .time())),
            lock.inputs().entrySet().stream()
                .map(
                    input ->
                        "The file "
                            + input.getKey()
                            + (input.getValue() == null
                                ? " did not exist yet."
                                : " has the digest " + input.getValue() + "."))));
  }

  /** Settings as a phrase, such as: count 50 and grader (kind "exact"). */
  private static String words(JsonNode value) {
    if (value.isObject()) {
      return Wording.list(
          value
              .propertyStream()
              .filter(entry -> !entry.getValue().isContainerNode() || !entry.getValue().isEmpty())
              .map(
                  entry ->
                      entry.getKey()
                          + " "
                          + (entry.getValue().isContainerNode()
                              ? "(" + words(entry.getValue()) + ")"
                              : words(entry.getValue())))
              .toList());
    }
    return value.isArray()
        ? value.valueStream().map(Registration::words).collect(Collectors.joining("; "))
        : value.toString();
  }

  private void heading(String level, String title) {
    out.append(level).append(' ').append(Markup.MARKDOWN.text(title)).append("\n\n");
  }

  private void section(String title, String text) {
    heading("###", title);
    out.append(prose(text)).append("\n\n");
  }

  private void items(String title, Stream<String> items) {
    String list = items.map(item -> "- " + prose(item) + "\n").collect(Collectors.joining());
    heading("###", title);
    out.append(list.isEmpty() ? "None.\n" : list).append('\n');
  }

  /**
   * A plan may predict what a write-up may not assert, so such a sentence is marked as a quotation.
   */
  private String prose(String text) {
    return Stream.of(Markup.oneLine(text).split("(?<=[.!?]) (?=\\p{Lu})"))
        .map(
            sentence ->
                Markup.MARKDOWN.text(sentence)
                    + claims.entrySet().stream()
                        .filter(claim -> claim.getValue().match(sentence).isPresent())
                        .map(claim -> " [assay-quote:" + claim.getKey().id() + ": from the plan]")
                        .collect(Collectors.joining()))
        .collect(Collectors.joining(" "));
  }
}
