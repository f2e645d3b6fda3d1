package dev.assay.claim;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Finds one forbidden claim in sentences. Safe to share between threads. */
public final class ClaimMatcher {
  private final List<String> wordings = new ArrayList<>();

  private ClaimMatcher(ForbiddenClaim claim) {
    wordings.add(words(claim.claim()));
    if (claim.paraphrases() != null) {
      claim.paraphrases().forEach(paraphrase -> wordings.add(words(paraphrase)));
    }
  }

  public static ClaimMatcher of(ForbiddenClaim claim) {
    return new ClaimMatcher(claim);
  }

  /** Why the sentence makes the claim, or empty if it does not. */
  public Optional<String> match(String sentence) {
    return wordings.contains(words(sentence))
        ? Optional.of("it repeats the claim word for word")
        : Optional.empty();
  }

  private static String words(String text) {
    return text.toLowerCase(Locale.ROOT).replaceAll("[^\\p{L}\\p{N}?]+", " ").strip();
  }
}
