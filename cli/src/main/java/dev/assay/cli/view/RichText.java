package dev.assay.cli.view;

import static dev.assay.cli.report.Html.at;
import static dev.assay.cli.report.Html.tag;
import static java.util.Objects.requireNonNullElse;

import dev.assay.cli.report.Html;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.commonmark.ext.gfm.tables.TableBlock;
import org.commonmark.ext.gfm.tables.TableBody;
import org.commonmark.ext.gfm.tables.TableCell;
import org.commonmark.ext.gfm.tables.TableHead;
import org.commonmark.ext.gfm.tables.TableRow;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.node.BlockQuote;
import org.commonmark.node.BulletList;
import org.commonmark.node.Code;
import org.commonmark.node.Emphasis;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.HardLineBreak;
import org.commonmark.node.Heading;
import org.commonmark.node.HtmlInline;
import org.commonmark.node.Image;
import org.commonmark.node.IndentedCodeBlock;
import org.commonmark.node.Link;
import org.commonmark.node.LinkReferenceDefinition;
import org.commonmark.node.ListBlock;
import org.commonmark.node.ListItem;
import org.commonmark.node.Node;
import org.commonmark.node.OrderedList;
import org.commonmark.node.Paragraph;
import org.commonmark.node.SoftLineBreak;
import org.commonmark.node.StrongEmphasis;
import org.commonmark.node.Text;
import org.commonmark.node.ThematicBreak;
import org.commonmark.parser.Parser;

/**
 * Shows a model's text as Markdown. Only the elements that are listed here are made, so its HTML,
 * links and images stay text.
 */
final class RichText {
  private static final int LONGEST_PARSED = 100_000;
  private static final int DEEPEST = 30;
  private static final Parser PARSER =
      Parser.builder()
          .extensions(List.of(TablesExtension.create()))
          .enabledBlockTypes(
              Set.of(
                  BlockQuote.class,
                  Heading.class,
                  FencedCodeBlock.class,
                  ThematicBreak.class,
                  ListBlock.class,
                  IndentedCodeBlock.class))
          .build();
  private static final Map<Class<?>, String> ELEMENTS =
      Map.ofEntries(
          Map.entry(Paragraph.class, "p"),
          Map.entry(Heading.class, "p.heading"),
          Map.entry(Emphasis.class, "em"),
          Map.entry(StrongEmphasis.class, "strong"),
          Map.entry(BulletList.class, "ul"),
          Map.entry(ListItem.class, "li"),
          Map.entry(BlockQuote.class, "blockquote"),
          Map.entry(ThematicBreak.class, "hr"),
          Map.entry(SoftLineBreak.class, "br"),
          Map.entry(HardLineBreak.class, "br"),
          Map.entry(TableBlock.class, "table"),
          Map.entry(TableHead.class, "thead"),
          Map.entry(TableBody.class, "tbody"),
          Map.entry(TableRow.class, "tr"),
          Map.entry(TableCell.class, "td"));

  private RichText() {}

  /**
   * Text that is asked for raw, or is too long or too deeply nested, is shown as it was written.
   */
  static Html of(String text, boolean raw) {
    try {
      return raw || text.length() > LONGEST_PARSED
          ? plain(text)
          : tag("div.markdown", children(PARSER.parse(text), 0));
    } catch (StackOverflowError | TooDeep e) {
      return plain(text);
    }
  }

  private static final class TooDeep extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }

  static Html plain(String text) {
    return tag("pre", "\n", Html.whole(text));
  }

  static Html code(String language, String text) {
    return tag(
        "pre",
        tag(
            "code",
            language.matches("[\\w+#-]{1,20}") ? at("class", "language-" + language) : List.of(),
            Html.whole(text)));
  }

  private static List<Html> children(Node parent, int depth) {
    if (depth > DEEPEST) {
      throw new TooDeep();
    }
    return Stream.iterate(parent.getFirstChild(), Objects::nonNull, Node::getNext)
        .map(node -> node(node, children(node, depth + 1)))
        .toList();
  }

  private static Html node(Node node, List<Html> children) {
    if (node instanceof Text text) {
      return Html.whole(text.getLiteral());
    } else if (node instanceof HtmlInline html) {
      return Html.whole(html.getLiteral());
    } else if (node instanceof Code code) {
      return tag("code", Html.whole(code.getLiteral()));
    } else if (node instanceof FencedCodeBlock block) {
      return code(requireNonNullElse(block.getInfo(), ""), block.getLiteral());
    } else if (node instanceof IndentedCodeBlock block) {
      return code("", block.getLiteral());
    } else if (node instanceof OrderedList list) {
      return tag("ol", at("start", requireNonNullElse(list.getMarkerStartNumber(), 1)), children);
    } else if (node instanceof Link link) {
      return tag("span", children, " (" + link.getDestination() + ")");
    } else if (node instanceof Image image) {
      return tag("span", "[image: ", children, "] (" + image.getDestination() + ")");
    } else if (node instanceof LinkReferenceDefinition definition) {
      return tag("p", "[" + definition.getLabel() + "]: " + definition.getDestination());
    }
    return tag(ELEMENTS.getOrDefault(node.getClass(), "span"), children);
  }
}
