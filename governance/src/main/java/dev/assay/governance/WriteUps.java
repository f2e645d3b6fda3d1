package dev.assay.governance;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.governance.citation.Citations;
import dev.assay.governance.citation.Results;
import dev.assay.governance.citation.Variable;
import dev.assay.governance.claim.ClaimMatcher;
import dev.assay.governance.claim.ForbiddenClaim;
import dev.assay.governance.judge.ClaimReview;
import dev.assay.governance.prose.Sentence;
import dev.assay.governance.prose.WriteUp;
import dev.assay.io.json.Json;
import dev.assay.lock.Lock;
import dev.assay.problem.Code;
import dev.assay.problem.Problem;
import dev.assay.problem.Refusal;
import dev.assay.run.LocalStore;
import dev.assay.workspace.Study;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Checks that write-ups make no forbidden claim, and that their citations agree with the rows that
 * they cite.
 */
public final class WriteUps {
  private static final Pattern PROSE =
      Pattern.compile("(?i).*\\.(md|markdown|qmd|rmd|mdx|tex|txt|rst)");

  private final Map<Path, Set<JsonNode>> documents = new LinkedHashMap<>();
  private final Map<ForbiddenClaim, ClaimMatcher> matchers = new HashMap<>();

  private record Match(Sentence sentence, String claim) {}

  /**
   * What was checked in one write-up, what was found, and a note for each part that could not be
   * checked.
   */
  public record Result(
      Path file,
      List<Sentence> read,
      int claims,
      int citations,
      List<Problem> problems,
      List<String> unchecked,
      ClaimReview.Outcome judged) {
    public int sentences() {
      return read.size();
    }

    public String summary() {
      return sentences()
          + " sentences checked against "
          + claims
          + " forbidden claims, "
          + citations
          + " citations checked"
          + (judged.rulings() == 0
              ? ""
              : ", %d rulings used, %d of them overridden"
                  .formatted(judged.rulings(), judged.overrides().size()));
    }
  }

  /** Adds a write-up, or a folder of them, with claims that it may not make. */
  public void add(Path path, Collection<JsonNode> claims) throws IOException {
    List<Path> files =
        Files.isDirectory(path)
            ? new LocalStore(path)
                .list("").stream().filter(PROSE.asMatchPredicate()).map(path::resolve).toList()
            : List.of(path);
    files.forEach(
        file ->
            documents
                .computeIfAbsent(file.toAbsolutePath().normalize(), key -> new LinkedHashSet<>())
                .addAll(claims));
  }

  /** Adds those of a study's write-ups that exist, and returns the claims in force for it. */
  public List<JsonNode> add(Study study, Optional<Lock> lock) throws IOException {
    List<JsonNode> claims = new ArrayList<>(study.workspace().forbiddenClaims());
    claims.addAll(study.prereg().forbiddenClaims());
    lock.ifPresent(frozen -> claims.addAll(frozen.claimsInForce()));
    for (String document : study.spec().documents()) {
      if (Files.exists(study.resolve(document))) {
        add(study.resolve(document), claims);
      }
    }
    return claims;
  }

  /**
   * Checks each write-up, and its citations of the studies that {@code cited} accepts. A judge's
   * review adds to what the fixed rules find.
   */
  public List<Result> check(
      Results results, Predicate<String> cited, Optional<ClaimReview> review) {
    List<Result> checked = new ArrayList<>();
    Set<Path> covered = new HashSet<>();
    UnaryOperator<String> variables = Variable.expander(results);
    documents.forEach(
        (file, claims) -> {
          try {
            WriteUp writeUp = WriteUp.read(file, variables);
            writeUp.inputs().stream()
                .filter(input -> claims.containsAll(documents.getOrDefault(input, Set.of())))
                .forEach(covered::add);
            List<Problem> problems = new ArrayList<>(writeUp.problems());
            List<ForbiddenClaim> listed =
                claims.stream().map(entry -> Json.bind(entry, ForbiddenClaim.class)).toList();
            Set<Match> matched = new HashSet<>();
            listed.forEach(claim -> problems.addAll(forbidden(writeUp, claim, matched)));
            Citations.Checked citations = Citations.check(writeUp, results, cited);
            problems.addAll(citations.problems());
            ClaimReview.Outcome judged =
                review
                    .map(
                        by ->
                            by.of(
                                writeUp.sentences(),
                                listed,
                                citations.cited(),
                                (sentence, id) -> matched.contains(new Match(sentence, id))))
                    .orElse(ClaimReview.Outcome.NONE);
            problems.addAll(judged.problems());
            problems.sort(Comparator.comparing(Problem::file).thenComparingLong(Problem::line));
            checked.add(
                new Result(
                    file,
                    writeUp.sentences(),
                    claims.size(),
                    citations.citations(),
                    problems,
                    Stream.concat(
                            writeUp.unread().stream(), Citations.unchecked(writeUp, cited).stream())
                        .toList(),
                    judged));
          } catch (Refusal refusal) {
            checked.add(
                new Result(
                    file,
                    List.of(),
                    claims.size(),
                    0,
                    refusal.problems(),
                    List.of(),
                    ClaimReview.Outcome.NONE));
          }
        });
    // A section that is listed by itself, and included too, is reported once.
    checked.removeIf(result -> covered.contains(result.file()));
    return checked;
  }

  private List<Problem> forbidden(WriteUp writeUp, ForbiddenClaim claim, Set<Match> matched) {
    ClaimMatcher matcher = matchers.computeIfAbsent(claim, ClaimMatcher::of);
    List<Problem> problems = new ArrayList<>();
    for (Sentence sentence : writeUp.sentences()) {
      if (!sentence.quotedClaims().contains(claim.id())) {
        matcher
            .match(sentence.text())
            .ifPresent(
                why -> {
                  matched.add(new Match(sentence, claim.id()));
                  problems.add(
                      new Problem(
                          sentence.file(),
                          sentence.line(),
                          Code.FORBIDDEN_CLAIM,
                          Problem.quote(sentence.text())
                              + " makes the claim "
                              + claim.id()
                              + " ("
                              + why
                              + "). It is forbidden because: "
                              + claim.because().strip()
                              + " Scope or remove the sentence, or quote the claim with"
                              + " [assay-quote:"
                              + claim.id()
                              + ": REASON]."));
                });
      }
    }
    return problems;
  }
}
