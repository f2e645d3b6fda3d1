package dev.assay.process;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class LineReaderTest {
  private static LineReader of(String text, int limit) {
    return new LineReader(new ByteArrayInputStream(text.getBytes(UTF_8)), limit);
  }

  @Property(tries = 100, seed = "1")
  void linesComeBackWholeWhereverTheBufferEnds(
      @ForAll @Size(max = 6) List<@IntRange(min = 1, max = 9000) Integer> lengths)
      throws IOException {
    List<String> lines = lengths.stream().map("é"::repeat).toList();
    LineReader reader = of(String.join("\n \r\n", lines), 18_000);
    for (String line : lines) {
      assertThat(reader.hasText()).isTrue();
      assertThat(new String(reader.next(), UTF_8)).isEqualTo(line);
    }
    assertThat(reader.hasText()).isFalse();
    assertThatThrownBy(reader::next).isInstanceOf(EOFException.class);
  }

  @Test
  void theLimitIsExact() throws IOException {
    LineReader reader = of("abc\nabcd\n", 3);
    assertThat(reader.next()).hasSize(3);
    assertThatThrownBy(reader::next).isInstanceOf(LineReader.TooLong.class);
  }
}
