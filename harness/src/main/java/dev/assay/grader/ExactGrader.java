package dev.assay.grader;

import dev.assay.grader.spi.Grader;
import dev.assay.grader.spi.Marker;
import dev.assay.spi.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** The {@code exact} grader: the reply, or the one answer that it marks out, is the key. */
public final class ExactGrader implements Grader {
  private static final Pattern SENTENCE_END = Pattern.compile("(?<=[.!])\\h++(?=\\p{Lu})");
  private static final Pattern PARAGRAPH_END = Pattern.compile("\\R\\h*+\\R");

  private record Exact(boolean ignoreCase) implements Marker {
    @Override
    public boolean accepts(String key, String reply) {
      return Markup.same(key, reply, ignoreCase)
          || readings(reply.replace("\r\n", "\n").strip()).stream()
              .anyMatch(answer -> Markup.same(key, answer, ignoreCase));
    }
  }

  @Override
  public String name() {
    return "exact";
  }

  @Override
  public int revision() {
    return 1;
  }

  @Override
  public Marker configure(Settings settings) {
    return settings.as(Exact.class);
  }

  /** Ways to delimit one answer. They never span two, so a list of guesses earns nothing. */
  private static List<String> readings(String reply) {
    Optional<String> boxed = Markup.boxed(reply);
    if (boxed.isPresent()) {
      return List.of(boxed.get());
    }
    List<Integer> statements = Markup.statements(reply);
    if (statements.isEmpty()) {
      return Markup.fenced(reply)
          .or(() -> Markup.bold(reply))
          .map(List::of)
          .orElseGet(() -> opening(PARAGRAPH_END.split(reply, 2)[0]));
    }
    String rest = reply.substring(statements.get(0));
    if (rest.startsWith("```")) {
      return Markup.fenced(rest).stream().toList();
    }
    String line = rest.lines().findFirst().orElse("");
    List<String> readings = new ArrayList<>(opening(line));
    Markup.bold(line).filter(span -> line.startsWith("**")).ifPresent(readings::add);
    // As in "**The answer is Paris.**", where the emphasis opened before the statement.
    if (line.endsWith("**") && !line.startsWith("**")) {
      readings.add(line.substring(0, line.length() - 2));
    }
    return readings;
  }

  private static List<String> opening(String text) {
    return List.of(text, SENTENCE_END.split(text, 2)[0]);
  }
}
