package dev.assay.governance.claim;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Decides whether a sentence is close enough in topic to a forbidden claim to be sent to a judge.
 * It ignores grammar, negation and hedges, since a sentence that it leaves out is never judged.
 */
public final class Shortlist {
  /** Words that begin with the same letters, such as "vaccine" and "vaccinated", count as one. */
  private static final int PREFIX = 5;

  private final List<Token> words;

  /** The meanings and the beginnings of a sentence's words. */
  public record Terms(Set<String> terms) {
    public static Terms of(String sentence) {
      return new Terms(
          Lexicon.STANDARD.read(Words.split(sentence)).stream()
              .flatMap(token -> Stream.concat(token.offers().stream(), prefixes(token)))
              .collect(Collectors.toSet()));
    }

    private boolean has(Token word) {
      return Stream.concat(word.concepts().stream(), prefixes(word)).anyMatch(terms::contains);
    }
  }

  public Shortlist(ForbiddenClaim claim) {
    List<String> texts = new ArrayList<>(List.of(claim.claim()));
    texts.addAll(requireNonNullElse(claim.paraphrases(), List.of()));
    if (claim.synonyms() != null) {
      claim.synonyms().values().forEach(texts::addAll);
    }
    words =
        texts.stream()
            .flatMap(text -> Lexicon.STANDARD.read(Words.split(text)).stream())
            .filter(Token::content)
            .toList();
  }

  /**
   * Whether the sentence has one of the claim's specific words, or two of its general ones. A claim
   * that has no specific word needs only one.
   */
  public boolean includes(Terms sentence) {
    List<Token> shared = words.stream().filter(sentence::has).toList();
    if (words.stream().noneMatch(Shortlist::isSpecific)) {
      return words.isEmpty() || !shared.isEmpty();
    }
    return shared.stream().anyMatch(Shortlist::isSpecific)
        || shared.stream().map(Token::concepts).distinct().count() > 1;
  }

  private static boolean isSpecific(Token word) {
    return !word.isAny(Role.LIGHT, Role.SETTING, Role.NUMBER)
        && !word.concepts().equals(List.of(Token.OUTCOME));
  }

  private static Stream<String> prefixes(Token token) {
    return Stream.of(token.text().split(" "))
        .filter(word -> word.length() >= PREFIX)
        .map(word -> word.substring(0, PREFIX) + "-");
  }
}
