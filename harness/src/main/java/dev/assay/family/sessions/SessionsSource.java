package dev.assay.family.sessions;

import dev.assay.family.spi.Example;
import dev.assay.family.spi.Generation;
import dev.assay.family.spi.Grade;
import dev.assay.family.spi.TaskSource;
import dev.assay.io.digest.Draws;
import dev.assay.reducer.sessions.Entry;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * Generates multi-session tasks, and grades the facts that a reply recalls. Its components are the
 * task set's settings, which the family's schema describes.
 */
record SessionsSource(
    int count,
    int pilot,
    int sessions,
    int sessionTurns,
    double queryChance,
    double crossChance,
    int topics,
    int dimensions,
    double noise,
    int filler)
    implements TaskSource {
  private static final String WRONG = "confidently_wrong";
  private static final String ABSTAINED = "abstained";
  private static final String UNANSWERED = "unanswered";
  private static final String CROSS_SESSION = "cross_session";
  private static final String SESSION = "session";

  @Override
  public void generate(Generation request, Consumer<Example> tasks) {
    for (int i = 0; i < (request.pilot() ? pilot : count); i++) {
      String id = String.format(Locale.ROOT, "%s%03d", request.pilot() ? "pilot-" : "", i);
      tasks.accept(
          new Example(
              id,
              "",
              new SessionsTaskGenerator(this, Draws.seed(request.seed(), id)).turns(),
              null,
              Map.of()));
    }
  }

  /**
   * As in {@code 3;cross;F017=4821}: the session, whether a fact is older than it, and the values.
   */
  static String key(int session, boolean cross, List<Entry> needed) {
    return session
        + (cross ? ";cross;" : ";within;")
        + needed.stream()
            .map(entry -> entry.id() + "=" + entry.value())
            .collect(Collectors.joining(";"));
  }

  @Override
  public Grade grade(String key, String reply) {
    String[] parts = key.split(";");
    Map<String, String> given = Entry.given(reply);
    boolean wrong = false;
    boolean lacking = false;
    for (int i = 2; i < parts.length; i++) {
      String[] fact = parts[i].split("=");
      String value = given.get(fact[0]);
      lacking |= value == null;
      wrong |= value != null && !value.equals(fact[1]);
    }
    Set<String> errors =
        wrong
            ? Set.of(WRONG)
            : !lacking ? Set.of() : Set.of(reply.isEmpty() ? UNANSWERED : ABSTAINED);
    return new Grade(
        errors.isEmpty() ? 1 : 0,
        errors,
        Map.of(
            SESSION,
            Double.valueOf(parts[0]),
            CROSS_SESSION,
            parts[1].equals("cross") ? 1.0 : 0.0));
  }

  @Override
  public List<String> labels() {
    return List.of();
  }

  @Override
  public List<String> errorKinds() {
    return List.of(WRONG, ABSTAINED, UNANSWERED);
  }

  @Override
  public List<String> measures() {
    return List.of(CROSS_SESSION, SESSION);
  }

  @Override
  public List<String> measuresUpToOne() {
    return List.of(CROSS_SESSION);
  }

  @Override
  public List<String> nonNegativeMeasures() {
    return measures();
  }
}
