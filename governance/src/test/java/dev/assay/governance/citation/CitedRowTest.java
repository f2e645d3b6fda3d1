package dev.assay.governance.citation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.analysis.row.Field;
import dev.assay.analysis.row.Line;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CitedRowTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "accuracy(new) - accuracy(old) | new old",
        "-accuracy(old) + accuracy(new) | new old",
        "recall(quiz on plain) - recall(clock on plain) | quiz clock",
        "recall(quiz on new) - recall(quiz on old) | new old",
        "accuracy(a[model=big, noise=1]) - accuracy(a[model=mini, noise=1]) | big mini",
        "accuracy(a) - success(a) | ''",
        "tokens(new) / tokens(old) | ''",
      })
  void theTwoSidesOfADifferenceAreNamedByWhatDiffers(String estimate, String names) {
    CitedRow row = new CitedRow("s", Line.empty().with(Field.ESTIMATE, estimate), List.of());
    assertThat(String.join(" ", row.arms())).isEqualTo(names);
  }
}
