package dev.assay.governance.judge;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.io.digest.Sha256;
import dev.assay.io.file.TextFiles;
import dev.assay.io.json.Json;
import dev.assay.problem.Problem;
import dev.assay.problem.Refusal;
import dev.assay.workspace.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.regex.Pattern;

/**
 * Reads and extends a file of rulings. Lines are only ever added, and their order does not matter,
 * so git can merge two branches by keeping the lines of both.
 */
public final class Rulings {
  private static final int MOST_BYTES = 256 << 20;
  private static final Pattern DIGEST = Pattern.compile("[0-9a-f]{64}");
  private static final String JUDGE = "judge";
  private static final String RULING = "ruling";
  private static final String OVERRIDE = "override";

  /** How many digits of a digest are shown, and suffice to name a ruling. */
  private static final int SHORT = 12;

  private final Path file;
  private final Map<String, Ruling> rulings = new HashMap<>();
  private final List<Use> uses = new ArrayList<>();
  private boolean appendable;

  /**
   * A judge's ruling, or a person's override of one.
   *
   * @param finding whether the sentence is at fault
   * @param reason the judge's reply, or the reason for the override
   */
  record Ruling(
      String kind, String digest, boolean finding, String about, String sentence, String reason) {
    /** Where merged branches disagree, a finding outweighs a pass. */
    private static final Comparator<Ruling> WEIGHT =
        Comparator.comparing(Ruling::isOverride)
            .thenComparing(Ruling::finding)
            .thenComparing(Ruling::reason);

    boolean isOverride() {
      return kind.equals(OVERRIDE);
    }

    String id() {
      return digest.substring(0, SHORT);
    }
  }

  /** Records that a judge came into use, for an auditor who lacks the workspace's settings. */
  record Use(Instant time, JsonNode judge) {}

  private Rulings(Path file) {
    this.file = file;
  }

  /** The rulings of a workspace, which may have none yet. */
  public static Rulings of(Workspace workspace) {
    Path file = workspace.root().resolve("governance/rulings.jsonl");
    return Files.exists(file) ? read(file) : new Rulings(file);
  }

  static Rulings read(Path file) {
    Rulings stored = new Rulings(file);
    List<String> lines = TextFiles.read(file, MOST_BYTES).lines().toList();
    for (int i = 0; i < lines.size(); i++) {
      String line = lines.get(i);
      try {
        if (!line.isBlank()) {
          stored.accept(Json.read(line.getBytes(UTF_8), JsonNode.class));
        }
      } catch (IOException | DateTimeException | IllegalArgumentException e) {
        throw Refusal.invalid(stored.shown(), i + 1L, fault(line, e));
      }
    }
    return stored;
  }

  private static String fault(String line, Exception failure) {
    if (line.startsWith("<<<<<<<")) {
      return "git has left a conflict here. Keep the lines of both sides, and delete the markers."
          + " To have git do so, add 'rulings.jsonl merge=union' to .gitattributes.";
    }
    String cause =
        failure instanceof IOException
            ? "it is not one whole JSON object"
            : failure instanceof DateTimeException
                ? "its 'time' is not written like 2026-01-31T09:00:00Z"
                : String.valueOf(failure.getMessage());
    return "this line is not a ruling, since %s. Restore it, or delete it and run 'assay check --judge'."
        .formatted(cause);
  }

  private void accept(JsonNode line) {
    String kind = text(line, "kind");
    if (kind.equals(JUDGE)) {
      require(line.path(JUDGE).isObject(), "it has no 'judge'");
      uses.add(new Use(Instant.parse(text(line, "time")), line.path(JUDGE)));
      return;
    }
    require(kind.equals(RULING) || kind.equals(OVERRIDE), "its 'kind' is unknown");
    require(DIGEST.matcher(text(line, "digest")).matches(), "its 'digest' is not 64 digits");
    require(line.path("finding").isBoolean(), "its 'finding' is not true or false");
    rulings.merge(
        text(line, "digest"),
        new Ruling(
            kind,
            text(line, "digest"),
            line.path("finding").asBoolean(),
            line.path("about").asText(),
            line.path("sentence").asText(),
            text(line, "reason")),
        BinaryOperator.maxBy(Ruling.WEIGHT));
  }

  private static String text(JsonNode line, String key) {
    require(
        line.path(key).isTextual() && !line.path(key).asText().isBlank(),
        "it has no '" + key + "'");
    return line.path(key).asText();
  }

  private static void require(boolean condition, String fault) {
    if (!condition) {
      throw new IllegalArgumentException(fault);
    }
  }

  String shown() {
    return TextFiles.shown(file);
  }

  /** The ruling in force for a question. */
  synchronized Optional<Ruling> find(String digest) {
    return Optional.ofNullable(rulings.get(digest));
  }

  /** The identities of the judges that were used, with the latest first. */
  List<JsonNode> judges() {
    return uses.stream()
        .sorted(Comparator.comparing(Use::time).reversed())
        .map(Use::judge)
        .distinct()
        .toList();
  }

  void use(ClaimJudge judge, Instant now) {
    if (judges().stream().limit(1).map(Sha256::ofJson).noneMatch(judge.digest()::equals)) {
      append(Json.object().put("kind", JUDGE).set(JUDGE, judge.identity()), now);
    }
  }

  void add(String digest, Question question, boolean finding, String reply, Instant now) {
    String sentence = question.sentence().text();
    append(new Ruling(RULING, digest, finding, question.about(), sentence, reply), now);
  }

  /** Reverses the judge's ruling whose digest starts with {@code id}, and says what it did. */
  public String override(String id, String reason, Instant now) {
    List<Ruling> named =
        rulings.values().stream().filter(ruling -> ruling.digest.startsWith(id)).toList();
    if (id.length() < SHORT || named.size() != 1) {
      throw Refusal.invalid(
          shown(),
          1,
          "%s names no one ruling here. Give at least the %d digits that its finding shows."
              .formatted(Problem.quote(id), SHORT));
    }
    if (reason.isBlank()) {
      throw Refusal.invalid("assay", 1, "an override needs a reason. Say why the judge is wrong.");
    }
    Ruling ruling = named.get(0);
    if (ruling.isOverride()) {
      return "Ruling " + ruling.id() + " is already overridden.";
    }
    append(
        new Ruling(OVERRIDE, ruling.digest, !ruling.finding, ruling.about, ruling.sentence, reason),
        now);
    return "Ruling " + ruling.id() + " is now overridden, in " + shown() + ".";
  }

  private synchronized void append(Object entry, Instant now) {
    JsonNode line = ((ObjectNode) Json.tree(entry)).put("time", now.toString());
    if (!appendable) {
      // An editor may have saved the file in another encoding, or without its last line end.
      String text = Files.exists(file) ? TextFiles.read(file, MOST_BYTES).strip() : "";
      TextFiles.replace(file, text.isEmpty() ? "" : text + "\n");
      appendable = true;
    }
    try {
      Files.write(file, Json.line(line), StandardOpenOption.APPEND);
    } catch (IOException e) {
      throw Refusal.io(shown(), "store a ruling", e);
    }
    accept(line);
  }
}
