package dev.assay.recorded.logs;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.outcome.TaskInfo;
import dev.assay.outcome.Trace;
import dev.assay.problem.Code;
import dev.assay.problem.Problem;
import dev.assay.problem.Refusal;
import dev.assay.problem.Suggestions;
import dev.assay.recorded.spi.LogFormat;
import dev.assay.recorded.spi.Observation;
import dev.assay.study.Columns;
import dev.assay.study.LoggedSettings;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.time.temporal.TemporalAccessor;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Turns one log's samples into observations, under the names that the spec gives in {@code
 * columns}.
 */
final class SampleConverter {
  private static final int MOST_OFFERED = 1000;
  private static final Pattern DECIMAL =
      Pattern.compile("[+-]?(?:\\d++\\.?\\d*+|\\.\\d++)(?:[eE][+-]?\\d++)?");
  private static final List<String> FIXED =
      List.of(
          Columns.MODEL,
          Columns.TRIAL,
          Columns.TURN,
          Columns.ERROR,
          Columns.GRADED,
          Columns.REPLY_TEXT,
          Columns.TOOL_NAMES);

  private final LogFormat.Reading reading;
  private final LogFormat.Sink sink;
  private final Map<String, String> columns;
  private final Map<String, Double> words;
  private final NavigableSet<String> scores = new TreeSet<>();
  private final NavigableSet<String> measures = new TreeSet<>();
  private final NavigableSet<String> fields = new TreeSet<>();
  private final Set<String> found = new HashSet<>(Set.of(Columns.ARM));
  private final Set<String> whole;
  private long count;

  /**
   * Starts on a log.
   *
   * @param defaults the tool's own names for columns that the spec does not name
   * @param words the texts that the tool counts as numbers
   */
  SampleConverter(
      LogFormat.Reading reading,
      LogFormat.Sink sink,
      Map<String, String> defaults,
      Map<String, Double> words) {
    this.reading = reading;
    this.sink = sink;
    this.words = words;
    whole =
        reading.measures().stream()
            .filter(name -> !name.equals(Columns.GRADED))
            .collect(Collectors.toSet());
    columns = new HashMap<>(defaults);
    columns.putAll(reading.file().columns());
    for (String fixed : FIXED) {
      if (columns.containsKey(fixed)) {
        throw refusal(1, "this format finds '" + fixed + "' by itself. Remove it from 'columns'.");
      }
    }
  }

  /** The arm of a log that is all of one arm. */
  static String arm(LogFormat.Reading reading) {
    String arm = reading.file().arm();
    if (arm == null || reading.file().columns().containsKey(Columns.ARM)) {
      throw Refusal.invalid(
          reading.name(),
          1,
          "this log does not name its arm. Put 'arm: NAME' beside 'file', and no 'arm' in"
              + " 'columns'.");
    }
    return arm;
  }

  /** Passes on a date of the log's own, if it has one there. */
  void dated(long line, String date) {
    if (date.isEmpty()) {
      return;
    }
    try {
      TemporalAccessor time =
          DateTimeFormatter.ISO_DATE_TIME.parseBest(
              date, OffsetDateTime::from, LocalDateTime::from);
      // A time with no zone is read as UTC-12, the latest instant that it could mean.
      sink.dated(
          time instanceof LocalDateTime local
              ? local.toInstant(ZoneOffset.ofHours(-12))
              : Instant.from(time));
    } catch (DateTimeParseException e) {
      throw refusal(
          line,
          "the log's date "
              + Problem.quote(date)
              + " is not like 2026-01-31T09:00:00Z. Export the log again.");
    }
  }

  boolean showsRecords() {
    return sink.showsRecords();
  }

  /** Adds a sample, with as much of its record as is worth reading. */
  void add(Sample sample, JsonNode record) {
    sink.show(record);
    count++;
    if (!reading.arms().contains(sample.arm())) {
      sink.skip(sample.arm());
      return;
    }
    note(sample);
    String correct = source(Columns.CORRECT);
    if (scores.size() > 1
        && !columns.containsKey(Columns.CORRECT)
        && reading.measures().contains(Columns.CORRECT)) {
      throw refusal(
          sample.line(),
          "the log has several scores, and any could be 'correct'. Name one beside 'file', with"
              + " columns: {correct: NAME}. "
              + Suggestions.forWord("", scores));
    }
    if (!correct.isEmpty()
        && reading.watched().stream().map(this::theirs).anyMatch(correct::equals)) {
      throw new Refusal(
          new Problem(
              reading.name(),
              sample.line(),
              Code.LEAKAGE,
              "a signal reads "
                  + Problem.quote(correct)
                  + ", the score that stands for 'correct', so it would see the outcome that it is"
                  + " to foretell. Name another measure."));
    }
    try {
      emit(sample, reading.measures().stream().map(this::source).toList());
    } catch (Refusal refusal) {
      refusal.problems().forEach(sink::reject);
    }
  }

  /**
   * Passes on how some samples were made. Call it after the last, when the scores are known.
   *
   * @param scorer says what gave the score of a name. Only those that the study reads count
   */
  void state(String arm, String model, Map<String, String> settings, UnaryOperator<String> scorer) {
    Map<String, String> all = new HashMap<>(settings);
    reading.measures().stream()
        .map(this::source)
        .filter(scores::contains)
        .map(scorer)
        .forEach(one -> all.merge(LoggedSettings.SCORER, one, (a, b) -> a + "; " + b));
    sink.stated(arm, model, all);
  }

  /** Whether the study reads any of the log's scores, and not only its usage. */
  boolean readsScores() {
    return reading.measures().stream().map(this::source).anyMatch(scores::contains);
  }

  long count() {
    return count;
  }

  /** Ends the log, and gives the names of what it offers. */
  Set<String> finish() {
    if (count == 0) {
      throw refusal(1, "the log has no samples. Run the tool again so that it logs them.");
    }
    Set<String> offered = new TreeSet<>(measures);
    if (measures.isEmpty()) {
      return offered;
    }
    if (!scores.isEmpty()) {
      offered.add(Columns.CORRECT);
    }
    offered.addAll(columns.keySet());
    new TreeMap<>(reading.file().columns())
        .forEach(
            (ours, theirs) -> {
              boolean measure = reading.measures().contains(ours);
              if (!(measure
                  ? measures.contains(theirs)
                  : found.contains(ours) || measures.contains(theirs))) {
                sink.reject(
                    Problem.invalid(
                        reading.name(),
                        1,
                        "'columns' names "
                            + Problem.quote(theirs)
                            + ", which the log does not have. "
                            + Suggestions.forWord(theirs, measure ? measures : fields)));
              }
            });
    return offered;
  }

  private void note(Sample sample) {
    if (measures.size() + fields.size() < MOST_OFFERED) {
      scores.addAll(sample.scores().keySet());
      measures.addAll(sample.scores().keySet());
      measures.addAll(sample.usage().keySet());
      measures.add(Columns.GRADED);
      sample.fields().fieldNames().forEachRemaining(fields::add);
    } else {
      sample.scores().keySet().stream().limit(scores.size() < 2 ? 2 : 0).forEach(scores::add);
    }
    columns.keySet().stream()
        .filter(ours -> !field(sample, ours).isMissingNode())
        .forEach(found::add);
  }

  private void emit(Sample sample, List<String> names) {
    String id = columns.containsKey(Columns.TASK) ? text(sample, Columns.TASK) : sample.id();
    if (id.isEmpty()) {
      throw refusal(
          sample.line(),
          "this sample has no "
              + Problem.quote(columns.getOrDefault(Columns.TASK, "id"))
              + ". Check the file's 'format', or name a field that every sample has, with columns:"
              + " {task: NAME}.");
    }
    Map<String, String> labels = new HashMap<>();
    reading.labels().forEach(label -> labels.put(label, text(sample, label)));
    String cluster = text(sample, Columns.CLUSTER);
    TaskInfo task =
        new TaskInfo(text(sample, Columns.FAMILY), id, cluster.isEmpty() ? null : cluster, labels);
    String content =
        columns.containsKey(Columns.TASK_CONTENT)
            ? text(sample, Columns.TASK_CONTENT)
            : sample.content();
    int turns = sample.error() == null ? sample.turns().size() : 0;
    for (int turn = Math.min(1, turns); turn <= turns; turn++) {
      boolean last = turn == turns;
      double[] values =
          names.stream().mapToDouble(name -> measure(sample, id, name, last)).toArray();
      sink.accept(
          new Observation(
              sample.line(),
              task,
              content,
              sample.arm(),
              sample.model(),
              sample.trial(),
              turns == 0 ? Trace.WHOLE : turn,
              sample.error(),
              values,
              turns == 0 ? Map.of() : sample.turns().get(turn - 1),
              turns == 0 ? Set.of() : whole));
    }
  }

  /** Scores and usage are of the whole trajectory, and so stand on its last turn. */
  private double measure(Sample sample, String id, String name, boolean last) {
    if (name.equals(Columns.GRADED)) {
      return last ? 1 : 0;
    }
    Double amount = sample.usage().get(name);
    if (amount != null) {
      return last ? amount : Double.NaN;
    }
    JsonNode score = sample.scores().get(name);
    if (!last || sample.error() != null || score == null || score.isNull()) {
      return Double.NaN;
    }
    if (score.isBoolean()) {
      return score.booleanValue() ? 1 : 0;
    }
    String text = Sample.text(score);
    Double number = words.getOrDefault(text, words.get(text.toLowerCase(Locale.ROOT)));
    if (text.equalsIgnoreCase("nan") || DECIMAL.matcher(text).matches()) {
      number = text.equalsIgnoreCase("nan") ? Double.NaN : Double.parseDouble(text);
    }
    if (number == null || number.isInfinite()) {
      throw refusal(
          sample.line(),
          "the score "
              + Problem.quote(name)
              + " of task "
              + Problem.quote(id)
              + " is "
              + Problem.quote(text)
              + ", which is not a finite number. Score it again, or choose another score in"
              + " 'columns'.");
    }
    return number;
  }

  /** The score or usage that gives a measure. */
  private String source(String ours) {
    return ours.equals(Columns.CORRECT)
        ? columns.getOrDefault(ours, scores.isEmpty() ? "" : scores.first())
        : theirs(ours);
  }

  private String theirs(String ours) {
    return columns.getOrDefault(ours, ours);
  }

  private String text(Sample sample, String ours) {
    return Sample.text(field(sample, ours));
  }

  /** By its exact name, in another case as a table's column may be, or by a dotted path. */
  private JsonNode field(Sample sample, String ours) {
    String name = theirs(ours);
    if (sample.fields().has(name)) {
      return sample.fields().path(name);
    }
    JsonNode nested = sample.fields();
    for (String step : name.split("\\.", -1)) {
      nested = nested.path(step);
    }
    return sample
        .fields()
        .propertyStream()
        .filter(field -> Columns.folded(field.getKey()).equals(Columns.folded(name)))
        .findFirst()
        .map(Map.Entry::getValue)
        .orElse(nested);
  }

  private Refusal refusal(long line, String message) {
    return Refusal.invalid(reading.name(), line, message);
  }
}
