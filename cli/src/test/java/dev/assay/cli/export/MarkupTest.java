package dev.assay.cli.export;

import static org.assertj.core.api.Assertions.assertThat;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.html.HtmlRenderer;

class MarkupTest {
  @Property(seed = "1", tries = 2000)
  void markdownRendersAnyTextAsThatText(
      @ForAll
          @Chars({
            'a', '1', ' ', '\n', '*', '_', '-', '+', '#', '.', ')', '[', ']', '(', '!', '<', '>',
            '&', ';', '`', '\\', '~', '='
          })
          @StringLength(max = 12)
          String text) {
    String plain =
        Markup.oneLine(text).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
    assertThat(
            HtmlRenderer.builder()
                .build()
                .render(Parser.builder().build().parse(Markup.MARKDOWN.text(text))))
        .isEqualTo(plain.isEmpty() ? "" : "<p>" + plain + "</p>\n");
  }
}
