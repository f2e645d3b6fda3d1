package dev.assay.governance.claim;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class CorpusTest {
  @Test
  void catchesTheDevelopmentSentencesWithAndWithoutHints() throws IOException {
    for (List<ForbiddenClaim> own :
        List.of(Corpus.shipped(), Corpus.withoutHints(Corpus.shipped()))) {
      List<ForbiddenClaim> claims = new ArrayList<>(own);
      claims.addAll(Corpus.list(Corpus.resource("other-claims.yaml")));
      Corpus.score(claims, Corpus.resource("development.tsv")).meets(0.94, 0.011);
    }
  }

  /**
   * A rule or word added for one of these sentences would void the figures in
   * docs/reference/claims.md.
   */
  @Test
  void keepsItsFiguresOnTheHeldOutSentences() throws IOException {
    Path sentences = Corpus.resource("held-out.tsv");
    Corpus.score(Corpus.shipped(), sentences).meets(58 / 80.0, 1 / 80.0);
    Corpus.score(Corpus.withoutHints(Corpus.shipped()), sentences).meets(58 / 80.0, 0);
  }

  /** The figures in docs/reference/claim-judge.md that need no model. */
  @Test
  void keepsItsFiguresOnClaimsFromOtherFields() throws IOException {
    List<ForbiddenClaim> claims = Corpus.list(Corpus.resource("unseen-claims.yaml"));
    Path sentences = Corpus.resource("unseen.tsv");
    Corpus.score(claims, sentences).meets(16 / 72.0, 7 / 96.0);
    List<String> lines = Files.readAllLines(sentences);
    for (ForbiddenClaim claim : claims) {
      Shortlist shortlist = new Shortlist(claim);
      assertThat(lines.stream().filter(line -> line.startsWith(claim.id() + "\t")))
          .hasSize(6)
          .allMatch(
              line -> shortlist.includes(Shortlist.Terms.of(line.substring(line.indexOf('\t')))));
      assertThat(shortlist.includes(Shortlist.Terms.of("The hall was cold."))).isFalse();
    }
  }

  @Test
  @Tag("slow")
  void catchesTheReferenceSentencesWithAndWithoutHints() throws IOException {
    Path folder = Corpus.ROOT.resolve("../shared/studies/claims");
    Path sentences = folder.resolve("sentences.tsv");
    Corpus.score(Corpus.shipped(), sentences).meets(0.9, 0.03);
    Corpus.score(Corpus.list(folder.resolve("forbidden-claims.yaml")), sentences).meets(0.9, 0.03);
  }
}
