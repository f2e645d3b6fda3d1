package dev.assay.table;

import static java.util.Objects.requireNonNull;

import dev.assay.problem.Problem;
import dev.assay.problem.Refusal;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.commons.csv.CSVException;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.jspecify.annotations.Nullable;

/** CSV or TSV: a header, then rows of the same width, quoted as RFC 4180 has it. */
final class DelimitedTable implements Table {
  private final Text text;
  private final Dialect dialect;
  private final CSVParser parser;
  private final Iterator<CSVRecord> records;
  private final Map<String, Integer> columns = new LinkedHashMap<>();
  private final String[] names;
  private final List<String> header;
  private final long headerLine;

  /** The number of cells up to the last one that has a name. */
  private final int namedWidth;

  private long line;
  private long firstRowLine;
  private int firstRowWidth;

  DelimitedTable(Text text, String delimiters) throws IOException {
    this.text = text;
    dialect = Dialect.of(text, delimiters);
    text.separatedBy(dialect.delimiter());
    parser =
        CSVFormat.RFC4180
            .builder()
            .setDelimiter(dialect.delimiter())
            .setIgnoreSurroundingSpaces(dialect.padded())
            .get()
            .parse(text);
    records = parser.iterator();
    String[] cells = nextCells();
    if (cells == null) {
      throw text.refusal(1, "the file is empty. Give it a header line, then a line for each row.");
    }
    headerLine = line;
    names = Arrays.stream(cells).map(Text::trim).toArray(String[]::new);
    namedWidth = filledWidth(names);
    for (int i = 0; i < namedWidth; i++) {
      // A column with no name, such as a data frame's index, is one that nothing can ask for.
      Integer earlier = names[i].isEmpty() ? null : columns.put(names[i], i);
      if (earlier != null) {
        throw text.refusal(
            line,
            String.format(
                Locale.ROOT,
                "columns %d and %d are both named %s. Rename or remove one, and make sure that"
                    + " the header is the first line.",
                earlier + 1,
                i + 1,
                Problem.quote(names[i])));
      }
    }
    header = List.copyOf(columns.keySet());
  }

  @Override
  public @Nullable Row next() {
    String[] cells = nextCells();
    if (cells == null) {
      return null;
    }
    checkWidth(cells);
    if (repeatsHeader(cells)) {
      throw text.refusal(
          line, "the header is repeated here, as in joined files. Remove this line.");
    }
    return new Row(text.name(), line, dialect.delimiter() == ';') {
      @Override
      public @Nullable String text(String field) {
        Integer column = columns.get(field);
        return column == null ? null : cells[column];
      }

      @Override
      public Collection<String> fields() {
        return header;
      }
    };
  }

  private String @Nullable [] nextCells() {
    while (true) {
      line = parser.getCurrentLineNumber() + 1;
      text.startRecord(line);
      String[] cells;
      try {
        if (!records.hasNext()) {
          return null;
        }
        cells = records.next().values();
      } catch (UncheckedIOException e) {
        throw explain(requireNonNull(e.getCause()));
      }
      if (cells.length > Limits.COLUMNS) {
        throw text.refusal(
            line,
            cells.length + " columns is over the limit of " + Limits.COLUMNS + ". Remove some.");
      }
      if (filledWidth(cells) > 0 && !(line == 1 && dialect.declared())) {
        return cells;
      }
    }
  }

  private Refusal explain(IOException cause) {
    if (!(cause instanceof CSVException)) {
      return Refusal.io(text.name(), "read", cause);
    }
    return text.refusal(
        line,
        (String.valueOf(cause.getMessage()).contains("EOF")
                ? "a quote in this row is never closed."
                : "a quoted cell in this row is not closed, or has text after its closing quote.")
            + " Put quotes around the whole cell, and double each quote inside it (\"\").");
  }

  /**
   * Empty cells past the header's end pass only if every row has as many. In one row alone, they
   * are the sign of an unquoted delimiter that has pushed the cells along.
   */
  private void checkWidth(String[] cells) {
    if (firstRowWidth == 0) {
      firstRowWidth = cells.length;
      firstRowLine = line;
    }
    int filled = filledWidth(cells);
    if (cells.length < namedWidth || filled > namedWidth) {
      throw wrongWidth(line, filled > namedWidth ? filled : cells.length);
    }
    if (cells.length != firstRowWidth && cells.length > names.length) {
      throw wrongWidth(line, cells.length);
    }
    if (cells.length != firstRowWidth && firstRowWidth > names.length) {
      throw wrongWidth(firstRowLine, firstRowWidth);
    }
  }

  private Refusal wrongWidth(long at, int width) {
    String fix =
        width < namedWidth
            ? "Give it a cell for each column, with a %s between cells, or remove it if it is a"
                + " note."
            : "Put quotes around a cell that holds a %s, and name every column.";
    return text.refusal(
        at,
        String.format(
            Locale.ROOT,
            "this row has %d %s, but the header on line %d has %d. %s%s",
            width,
            width == 1 ? "cell" : "cells",
            headerLine,
            namedWidth,
            String.format(fix, dialect.word()),
            at == firstRowLine ? " If there is a title above the real header, remove it." : ""));
  }

  private boolean repeatsHeader(String[] cells) {
    for (int i = 0; i < namedWidth; i++) {
      if (!names[i].equals(Text.trim(cells[i]))) {
        return false;
      }
    }
    return namedWidth > 1;
  }

  private static int filledWidth(String[] cells) {
    int width = cells.length;
    while (width > 0 && Text.trim(cells[width - 1]).isEmpty()) {
      width--;
    }
    return width;
  }

  @Override
  public List<String> header() {
    return header;
  }

  @Override
  public long headerLine() {
    return headerLine;
  }

  @Override
  public void close() throws IOException {
    parser.close();
  }
}
