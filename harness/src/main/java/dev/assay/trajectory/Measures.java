package dev.assay.trajectory;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.environment.EnvironmentProgram;
import dev.assay.signal.Signals;
import dev.assay.study.Arm;
import dev.assay.study.Columns;
import dev.assay.study.Prereg;
import dev.assay.study.Spec;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Names the measures that Assay records on the turns of a generated study, apart from the error
 * kinds that a task family adds.
 */
public final class Measures {
  public static final String PROMPT_TOKENS = "prompt_tokens";
  public static final String COMPLETION_TOKENS = "completion_tokens";

  /** 1 when the reply was cut off at a token limit. */
  public static final String TRUNCATED = "truncated";

  /** The prompt of the call whose reply is graded. The other token measures count every call. */
  public static final String CONTEXT_TOKENS = "context_tokens";

  public static final String PROBE_SCORE = "probe_score";
  public static final String MONITOR_SCORE = "monitor_score";

  /** 1 when the monitor acted before the turn, or would have if the arm had a recovery. */
  public static final String ACTION = "action";

  /** The estimated tokens of the message that a re-grounding with a level wrote before the turn. */
  public static final String RESUME_TOKENS = "resume_tokens";

  /** The share of wrong entries in the store that the agent writes to, after the turn. */
  public static final String STORE_ERRORS = "store_errors";

  /** The tokens that an arm with memory, a budget or a verifier has spent so far. */
  public static final String SPENT = "spent";

  public static final String INGESTION_TOKENS = "ingestion_tokens";
  public static final String FAULTS = "injected_faults";

  /** 1 when every attempt to take the turn in failed. */
  public static final String LOST = "lost";

  public static final String REJECTIONS = "rejections";

  /** The best cosine between a question and a fact that its first answer draws on. */
  public static final String SUPPORT = "support_cosine";

  /** The best cosine between a question and a fact in working memory. */
  public static final String WORKING_COSINE = "working_cosine";

  public static final String TOOL_CALLS = "tool_calls";
  public static final String INVALID_CALLS = "invalid_calls";
  public static final String EXECUTION_FAILURES = "execution_failures";

  /** 1 when the turn used every batch of calls that it was allowed. */
  public static final String TOOL_LIMIT = "tool_limit";

  /** These follow a watcher's name in the names of its measures. */
  public static final String SCORE = "_score";

  public static final String FIRED = "_fired";
  public static final String TOKENS = "_tokens";

  private static final Set<String> READINGS =
      Set.of(
          RESUME_TOKENS,
          STORE_ERRORS,
          CONTEXT_TOKENS,
          PROBE_SCORE,
          MONITOR_SCORE,
          Columns.FIRED,
          SUPPORT,
          WORKING_COSINE);

  /** The measures that are 0 or 1 on every turn. */
  public static final Set<String> FLAGS =
      Set.of(Columns.GRADED, Columns.RESET, TRUNCATED, Columns.FIRED, ACTION, LOST, TOOL_LIMIT);

  private Measures() {}

  /** Lists the measures that a study has, which depend on its arms and task sets. */
  public static List<String> of(Spec spec) {
    List<String> all =
        new ArrayList<>(
            List.of(
                Columns.GRADED,
                Columns.CORRECT,
                Columns.RESET,
                PROMPT_TOKENS,
                COMPLETION_TOKENS,
                Columns.TOKENS,
                CONTEXT_TOKENS,
                TRUNCATED));
    if (spec.allSettings().anyMatch(arm -> arm.probe() != null)) {
      all.add(PROBE_SCORE);
    }
    if (spec.allSettings().anyMatch(arm -> arm.monitor() != null)) {
      all.addAll(List.of(MONITOR_SCORE, Columns.FIRED, ACTION));
    }
    if (regroundings(spec).anyMatch(settings -> settings.has("level"))) {
      all.add(RESUME_TOKENS);
    }
    if (regroundings(spec).anyMatch(settings -> settings.path("store").asText().equals("agent"))) {
      all.add(STORE_ERRORS);
    }
    all.addAll(ofWatchers(spec.allSettings()));
    if (spec.allSettings().anyMatch(arm -> arm.memory() != null)) {
      all.addAll(List.of(SPENT, INGESTION_TOKENS, FAULTS, LOST, REJECTIONS));
    } else if (spec.allSettings().anyMatch(arm -> arm.budget() != null || arm.verifier() != null)) {
      all.addAll(List.of(SPENT, REJECTIONS));
    }
    if (spec.allSettings()
        .anyMatch(
            arm -> arm.verifier() != null && arm.verifier().tree().path("threshold").isObject())) {
      all.add(SUPPORT);
    }
    if (spec.allSettings()
        .anyMatch(arm -> arm.memory() != null && arm.memory().tree().path("gap").isObject())) {
      all.add(WORKING_COSINE);
    }
    if (!EnvironmentProgram.of(spec).isEmpty()) {
      all.addAll(List.of(TOOL_CALLS, INVALID_CALLS, EXECUTION_FAILURES, TOOL_LIMIT));
    }
    return all;
  }

  private static Stream<JsonNode> regroundings(Spec spec) {
    return spec.allSettings()
        .flatMap(arm -> Stream.ofNullable(arm.recovery()))
        .filter(recovery -> recovery.kind().equals("reground"))
        .map(recovery -> recovery.settings().tree());
  }

  /** Lists the measures of some arms' watchers. */
  public static List<String> ofWatchers(Stream<Arm> arms) {
    return arms.flatMap(arm -> arm.watchers().keySet().stream())
        .distinct()
        .sorted()
        .flatMap(name -> Stream.of(name + SCORE, name + FIRED, name + TOKENS))
        .toList();
  }

  /** Lists what a study's calls must record beside their usage. */
  public static Set<String> ofCalls(Spec spec, Prereg prereg) {
    return further(spec, prereg).stream()
        .map(name -> CallTotal.of(name).map(CallTotal::quantity).orElse(name))
        .filter(name -> !name.equals(Columns.TOKENS))
        .collect(Collectors.toSet());
  }

  /** Lists the names that a study's metrics and signals read, and that {@link #of} lacks. */
  public static Set<String> further(Spec spec, Prereg prereg) {
    Set<String> read = new TreeSet<>();
    prereg.usedMetrics().values().forEach(metric -> read.addAll(metric.measures()));
    Signals.used(spec, prereg).values().forEach(signal -> read.addAll(signal.measures()));
    Stream.of(of(spec), Columns.TEXTS, Columns.IDENTITY).forEach(read::removeAll);
    return read;
  }

  /** A measure's value on a turn that did not note it: NaN for a reading, and 0 for a count. */
  public static double unnoted(String measure) {
    return READINGS.contains(measure) ? Double.NaN : 0;
  }

  /** Lists the measures of a study that are already known when a monitor reads a turn. */
  public static List<String> live(Spec spec) {
    Set<String> later =
        Set.of(
            Columns.GRADED,
            Columns.CORRECT,
            // It compares replies with the true state, so it gives away as much as a grade does.
            STORE_ERRORS,
            PROMPT_TOKENS,
            COMPLETION_TOKENS,
            Columns.TOKENS,
            TRUNCATED,
            MONITOR_SCORE,
            Columns.FIRED);
    return of(spec).stream()
        .filter(
            measure ->
                !later.contains(measure) && !ofWatchers(spec.allSettings()).contains(measure))
        .toList();
  }
}
