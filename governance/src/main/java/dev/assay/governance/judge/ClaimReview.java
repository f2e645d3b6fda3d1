package dev.assay.governance.judge;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.governance.citation.Citations;
import dev.assay.governance.claim.ForbiddenClaim;
import dev.assay.governance.claim.Shortlist;
import dev.assay.governance.judge.Rulings.Ruling;
import dev.assay.governance.prose.Sentence;
import dev.assay.io.digest.Sha256;
import dev.assay.io.json.Json;
import dev.assay.problem.Code;
import dev.assay.problem.Problem;
import dev.assay.problem.Refusal;
import dev.assay.workspace.Workspace;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Applies one judge's rulings to write-ups. A question that has no ruling is a problem. */
public final class ClaimReview {
  private static final int LONGEST_REASON = 300;

  private final String judge;
  private final Rulings rulings;
  private final Function<List<Question>, Map<String, String>> ask;

  /**
   * What the rulings say of one write-up.
   *
   * @param overrides a note for each override that applies
   */
  public record Outcome(int rulings, List<Problem> problems, List<String> overrides) {
    public static final Outcome NONE = new Outcome(0, List.of(), List.of());
  }

  /**
   * Makes a review.
   *
   * @param ask gets and stores the rulings that it can, and says by digest why it got no others
   */
  ClaimReview(String judge, Rulings rulings, Function<List<Question>, Map<String, String>> ask) {
    this.judge = judge;
    this.rulings = rulings;
    this.ask = ask;
  }

  /** Uses the stored rulings of the workspace's judge, if it names one, and calls nothing. */
  public static Optional<ClaimReview> stored(Workspace workspace) {
    return ClaimJudge.of(workspace)
        .map(
            judge -> new ClaimReview(judge.digest(), Rulings.of(workspace), questions -> Map.of()));
  }

  /** Uses the rulings of a file's latest judge, and notes which judge that is. */
  public static ClaimReview stored(Path file, Consumer<String> notes) {
    Rulings rulings = Rulings.read(file);
    List<JsonNode> judges = rulings.judges();
    if (judges.isEmpty()) {
      throw Refusal.invalid(
          rulings.shown(), 1, "this file names no judge. Give a whole governance/rulings.jsonl.");
    }
    notes.accept(
        "The rulings are the author's record, and were not made again. Their judge is %s. Other judges in the file: %d."
            .formatted(new String(Json.bytes(judges.get(0)), UTF_8), judges.size() - 1));
    return new ClaimReview(Sha256.ofJson(judges.get(0)), rulings, questions -> Map.of());
  }

  /**
   * Reviews the sentences of one write-up.
   *
   * @param matched whether the matcher has already reported that a sentence makes a claim
   */
  public Outcome of(
      List<Sentence> sentences,
      List<ForbiddenClaim> claims,
      List<Citations.Cited> citations,
      java.util.function.BiPredicate<Sentence, String> matched) {
    List<Question> questions = shortlisted(sentences, claims);
    citations.forEach(cited -> questions.add(Question.of(cited)));
    Map<String, String> failures = ask.apply(questions);
    Set<Problem> problems = new LinkedHashSet<>();
    Set<String> overrides = new LinkedHashSet<>();
    Set<String> used = new HashSet<>();
    for (Question question : questions) {
      Sentence sentence = question.sentence();
      String digest = question.digest(judge);
      Ruling ruling = rulings.find(digest).orElse(null);
      if (ruling == null) {
        problems.add(unjudged(sentence, failures.get(digest)));
        continue;
      }
      used.add(digest);
      if (ruling.isOverride()) {
        overrides.add(overridden(question, ruling));
      }
      if (ruling.finding() && !matched.test(sentence, question.about())) {
        problems.add(finding(question, ruling));
      }
    }
    return new Outcome(used.size(), List.copyOf(problems), List.copyOf(overrides));
  }

  private static List<Question> shortlisted(List<Sentence> sentences, List<ForbiddenClaim> claims) {
    Map<ForbiddenClaim, Shortlist> shortlists = new LinkedHashMap<>();
    claims.forEach(claim -> shortlists.put(claim, new Shortlist(claim)));
    List<Question> questions = new ArrayList<>();
    for (Sentence sentence : sentences) {
      Shortlist.Terms terms = Shortlist.Terms.of(sentence.text());
      shortlists.forEach(
          (claim, shortlist) -> {
            if (!sentence.quotedClaims().contains(claim.id()) && shortlist.includes(terms)) {
              questions.add(Question.of(sentence, claim));
            }
          });
    }
    return questions;
  }

  private static Problem unjudged(Sentence sentence, @Nullable String failure) {
    return problem(
        sentence,
        Code.NOT_JUDGED,
        failure == null
            ? "lacks a ruling from the judge. Run 'assay check --judge'."
            : "got no ruling: " + failure + " Run 'assay check --judge' again, or reword it.");
  }

  private static Problem finding(Question question, Ruling ruling) {
    return problem(
        question.sentence(),
        question.code(),
        question.fault()
            + (ruling.isOverride()
                ? " An override says so: " + shortened(ruling.reason())
                : " The judge says: \"%s\" Reword the sentence or, if the judge is wrong, run 'assay check --override %s --reason TEXT'."
                    .formatted(shortened(ruling.reason()), ruling.id())));
  }

  private static String overridden(Question question, Ruling ruling) {
    return "%s:%d: the ruling %s on %s and %s was overridden to a %s: %s"
        .formatted(
            question.sentence().file(),
            question.sentence().line(),
            ruling.id(),
            Problem.quote(question.sentence().text()),
            question.about(),
            ruling.finding() ? "finding" : "pass",
            ruling.reason());
  }

  static String shortened(String reason) {
    String text = reason.strip().replaceAll("\\s+", " ");
    return text.length() > LONGEST_REASON ? text.substring(0, LONGEST_REASON) + "..." : text;
  }

  private static Problem problem(Sentence sentence, Code code, String message) {
    return new Problem(
        sentence.file(), sentence.line(), code, Problem.quote(sentence.text()) + " " + message);
  }
}
