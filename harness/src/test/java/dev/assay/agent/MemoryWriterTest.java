package dev.assay.agent;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.provider.Tokens;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.IntRange;

class MemoryWriterTest {
  @Property(seed = "3", tries = 300)
  void aSummaryIsCutToWholeWordsWithinItsLimit(
      @ForAll @Chars({'a', '7', ' '}) String written,
      @ForAll @IntRange(min = 1, max = 9) int tokens,
      @ForAll boolean truncated) {
    String text = written.strip();
    String kept = MemoryWriter.cut(text, tokens, truncated);
    assertThat(Tokens.in(kept)).isLessThanOrEqualTo(tokens);
    assertThat(kept.isEmpty() || (text + " ").startsWith(kept + " ")).isTrue();
    assertThat(kept.equals(text))
        .isEqualTo(text.isEmpty() || (!truncated && Tokens.in(text) <= tokens));
  }
}
