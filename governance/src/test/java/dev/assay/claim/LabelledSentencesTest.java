package dev.assay.claim;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class LabelledSentencesTest {
  @Test
  void theDevelopmentSentencesDoNotRegress() throws IOException {
    Tally tally =
        Tally.of(
            Tally.entries(Tally.SHIPPED, Tally.RESOURCES.resolve("other-claims.yaml")),
            Tally.RESOURCES.resolve("development.tsv"));
    assertThat(tally.caught()).as("missed %s", tally.missed()).isGreaterThanOrEqualTo(429);
    assertThat(tally.flagged()).hasSizeLessThanOrEqualTo(2);
  }

  @Test
  @Tag("slow")
  void theReferenceSentencesAreToldApartWithEitherList() throws IOException {
    Path shared = Tally.ROOT.resolve("../shared/studies/claims");
    for (Path list : List.of(Tally.SHIPPED, shared.resolve("forbidden-claims.yaml"))) {
      Tally tally = Tally.of(Tally.entries(list), shared.resolve("sentences.tsv"));
      assertThat(tally.caught() / (double) tally.claims()).isGreaterThanOrEqualTo(0.9);
      assertThat(tally.flagged().size() / (double) tally.honest()).isLessThanOrEqualTo(0.03);
    }
  }
}
