package dev.assay.cli.report;

import static dev.assay.cli.report.Html.at;
import static dev.assay.cli.report.Html.tag;

import dev.assay.outcome.Cell;
import dev.assay.outcome.Layout;
import dev.assay.study.Columns;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Builds the notes, tables and cell names that the report's sections share. */
public final class Parts {
  private static final int MOST_UNFOLDED = 30;
  private static final int MOST_TABLE_ROWS = 200;

  private Parts() {}

  public static Html note(String text) {
    return text.isEmpty() ? Html.NONE : tag("p.note", text);
  }

  /** Says how many things did not fit, and where they are. */
  static Html leftOut(int all, int most, String what, String where) {
    return all <= most
        ? Html.NONE
        : tag(
            "p.note",
            tag("b", "Left out: "),
            Numerals.count(all - most)
                + " of "
                + Numerals.count(all)
                + " "
                + what
                + ". All are in "
                + where
                + ".");
  }

  /**
   * A table, less any column that is blank throughout. A heading that starts with {@code #} is of
   * figures.
   */
  static Html table(List<String> headings, List<List<String>> rows, String source) {
    if (rows.isEmpty()) {
      return Html.NONE;
    }
    List<Integer> columns =
        IntStream.range(0, headings.size())
            .filter(i -> rows.stream().anyMatch(row -> !row.get(i).isEmpty()))
            .boxed()
            .toList();

    boolean folded = rows.size() > MOST_UNFOLDED;
    return tag(
        folded ? "details" : "div",
        folded ? tag("summary", "A table of " + Numerals.count(rows.size()) + " rows") : Html.NONE,
        tag(
            "div.scroll",
            at("tabindex", 0),
            wholeTable(
                columns.stream().map(headings::get).toList(),
                rows.stream()
                    .limit(MOST_TABLE_ROWS)
                    .map(row -> columns.stream().map(row::get).toList()))),
        leftOut(rows.size(), MOST_TABLE_ROWS, "rows", source));
  }

  /** A table of every row and column given. A heading that starts with {@code #} is of figures. */
  public static Html wholeTable(List<String> headings, Stream<List<?>> rows) {
    IntFunction<String> kind = i -> headings.get(i).startsWith("#") ? ".figure" : "";
    return tag(
        "table",
        tag(
            "thead",
            tag(
                "tr",
                IntStream.range(0, headings.size())
                    .mapToObj(
                        i ->
                            tag(
                                "th" + kind.apply(i),
                                at("scope", "col"),
                                headings.get(i).replaceFirst("^#", ""))))),
        tag(
            "tbody",
            rows.map(
                row ->
                    tag(
                        "tr",
                        IntStream.range(0, row.size())
                            .mapToObj(i -> tag("td" + kind.apply(i), row.get(i)))))));
  }

  /** Names cells without the model, when all have the same one. */
  public static Function<Cell, String> names(Layout layout) {
    boolean several =
        layout.cells().stream().map(source -> source.cell().model()).distinct().count() > 1;
    return cell -> (several ? cell : without(cell, Columns.MODEL)).toString();
  }

  static Cell without(Cell cell, String coordinate) {
    SortedMap<String, String> others = new TreeMap<>(cell.coordinates());
    others.remove(coordinate);
    return new Cell(cell.arm(), others);
  }
}
