package dev.assay.analysis.row;

import static org.assertj.core.api.Assertions.assertThat;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CsvTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "=1+1|'=1+1",
        "`  =1`|`'  =1`",
        "a=1|a=1",
        "@cmd|'@cmd",
        "+1|'+1",
        "-a(b)|'-a(b)",
        "-0.032|-0.032",
        "a,b|\"a,b\"",
        "say \"x\"|\"say \"\"x\"\"\""
      })
  void keepsTextAsText(String text, String cell) {
    assertThat(Csv.cell(text)).isEqualTo(cell);
  }

  @Property(seed = "2", tries = 200)
  void aMeasureReadsBackExactly(@ForAll double value) {
    assertThat(Double.parseDouble(Csv.number(value / 7))).isEqualTo(value / 7);
  }
}
