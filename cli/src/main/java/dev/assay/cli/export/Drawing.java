package dev.assay.cli.export;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.assay.cli.report.Numerals;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.apache.pdfbox.pdfwriter.compress.CompressParameters;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.PDPageContentStream;
import org.apache.pdfbox.pdmodel.common.PDRectangle;
import org.apache.pdfbox.pdmodel.font.PDType0Font;

/**
 * A figure as a list of paths and texts, which it writes as SVG and as PDF. Lengths are in points,
 * from the top left corner.
 */
final class Drawing {
  /** About the width of one column of a two-column paper. */
  static final double WIDTH = 240;

  static final int BLACK = 0;
  static final double START = 0;
  static final double MIDDLE = 0.5;
  static final double END = 1;
  static final double LINE_HEIGHT = 9;

  private static final float FONT_SIZE = 7;
  private static final String FONT = "/org/apache/pdfbox/resources/ttf/LiberationSans-Regular.ttf";

  private final List<Shape> shapes = new ArrayList<>();
  private final List<Label> labels = new ArrayList<>();
  private final String title;
  private final PDDocument document = new PDDocument();
  private final PDType0Font font;

  /** A line through points, given as x and y in turn. With a width of 0, it is a filled polygon. */
  private record Shape(int colour, double width, List<Integer> dashes, double[] points) {}

  private record Label(double x, double y, double anchor, String text) {}

  Drawing(String title) throws IOException {
    this.title = Markup.oneLine(title);
    try (InputStream in = requireNonNull(PDDocument.class.getResourceAsStream(FONT))) {
      font = PDType0Font.load(document, in);
    }
  }

  void line(int colour, double width, List<Integer> dashes, double... points) {
    shapes.add(new Shape(colour, width, dashes, points));
  }

  void rule(double... points) {
    line(BLACK, 0.4, List.of(), points);
  }

  void box(int colour, double left, double top, double right, double bottom) {
    line(colour, 0, List.of(), left, top, right, top, right, bottom, left, bottom);
  }

  /** A regular polygon, whose first corner lies so many degrees clockwise from straight up. */
  void marker(int colour, int corners, int degrees, double x, double y) {
    double radius = corners > 4 ? 2 : 2.6;
    line(
        colour,
        0,
        List.of(),
        IntStream.range(0, corners)
            .mapToDouble(i -> Math.toRadians(degrees + 360.0 * i / corners))
            .flatMap(
                angle ->
                    DoubleStream.of(
                        x + radius * StrictMath.sin(angle), y - radius * StrictMath.cos(angle)))
            .toArray());
  }

  /** Text on a baseline. The anchor is the share of its width that lies to the left of x. */
  void text(double x, double y, double anchor, String text) {
    labels.add(
        new Label(x, y, anchor, Markup.oneLine(text).replaceAll("(?<![\\w.-])-(?=\\d)", "−")));
  }

  /** Text that wraps at the right edge. Returns the baseline of the line after it. */
  double paragraph(double x, double y, String text) {
    String rest = Markup.oneLine(text);
    double baseline = y;
    for (; !rest.isEmpty(); baseline += LINE_HEIGHT) {
      int end = rest.offsetByCodePoints(0, 1);
      while (end < rest.length()
          && x + width(rest.substring(0, rest.offsetByCodePoints(end, 1))) < WIDTH) {
        end = rest.offsetByCodePoints(end, 1);
      }
      int space = rest.lastIndexOf(' ', end);
      end = end < rest.length() && space > 0 ? space : end;
      text(x, baseline, START, rest.substring(0, end));
      rest = rest.substring(end).strip();
    }
    return baseline;
  }

  double width(String text) {
    try {
      return font.getStringWidth(printable(text)) * FONT_SIZE / 1000;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * The font has Latin, Greek and Cyrillic letters. In a PDF, any other becomes a question mark.
   */
  private String printable(String text) {
    return text.codePoints()
        .mapToObj(c -> font.getCmapLookup().getGlyphId(c) > 0 ? Character.toString(c) : "?")
        .collect(Collectors.joining());
  }

  /** Ends the drawing at a height, and returns its two files by name. */
  Map<String, byte[]> files(String name, double height) throws IOException {
    try (document) {
      return Map.of(name + ".svg", svg(height).getBytes(UTF_8), name + ".pdf", pdf((float) height));
    }
  }

  private String svg(double height) {
    StringBuilder svg =
        new StringBuilder(
                "<svg xmlns='http://www.w3.org/2000/svg' width='%1$spt' height='%2$spt' viewBox='0 0 %1$s %2$s' role='img'"
                    .formatted(number(WIDTH), number(height)))
            .append(
                " font-family='Liberation Sans, Arial, Helvetica, sans-serif' font-size='"
                    + number(FONT_SIZE)
                    + "'>\n")
            .append(
                "<title>"
                    + xml(title)
                    + "</title>\n<rect width='100%' height='100%' fill='#fff'/>\n");
    for (Shape shape : shapes) {
      String points =
          DoubleStream.of(shape.points).mapToObj(Drawing::number).collect(Collectors.joining(" "));
      svg.append(
          shape.width == 0
              ? "<polygon points='%s' fill='#%06x'/>\n".formatted(points, shape.colour)
              : "<polyline points='%s' fill='none' stroke='#%06x' stroke-width='%s' stroke-dasharray='%s'/>\n"
                  .formatted(
                      points,
                      shape.colour,
                      number(shape.width),
                      shape.dashes.isEmpty()
                          ? "none"
                          : shape.dashes.stream()
                              .map(String::valueOf)
                              .collect(Collectors.joining(" "))));
    }
    for (Label label : labels) {
      svg.append(
          "<text x='%s' y='%s' text-anchor='%s'>%s</text>\n"
              .formatted(
                  number(label.x),
                  number(label.y),
                  label.anchor == START ? "start" : label.anchor == END ? "end" : "middle",
                  xml(label.text)));
    }
    return svg + "</svg>\n";
  }

  private static String number(double value) {
    return Numerals.fixed(value, 2);
  }

  private static String xml(String text) {
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
  }

  private byte[] pdf(float height) throws IOException {
    PDPage page = new PDPage(new PDRectangle((float) WIDTH, height));
    document.addPage(page);
    // PDFBox would otherwise derive the id from the time, and no two exports would be the same.
    document.setDocumentId(0L);
    document.getDocumentInformation().setTitle(title);
    try (PDPageContentStream out = new PDPageContentStream(document, page)) {
      for (Shape shape : shapes) {
        draw(out, shape, height);
      }
      out.setNonStrokingColor(0f);
      for (Label label : labels) {
        out.beginText();
        out.setFont(font, FONT_SIZE);
        out.newLineAtOffset(
            (float) (label.x - label.anchor * width(label.text)), (float) (height - label.y));
        out.showText(printable(label.text));
        out.endText();
      }
    }
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    // Object streams would need PDF 1.5, which some journals' templates refuse.
    document.save(bytes, CompressParameters.NO_COMPRESSION);
    return bytes.toByteArray();
  }

  private static void draw(PDPageContentStream out, Shape shape, float height) throws IOException {
    float red = (shape.colour >> 16) / 255f;
    float green = (shape.colour >> 8 & 255) / 255f;
    float blue = (shape.colour & 255) / 255f;
    out.setStrokingColor(red, green, blue);
    out.setNonStrokingColor(red, green, blue);
    out.setLineWidth((float) shape.width);
    float[] dashes = new float[shape.dashes.size()];
    IntStream.range(0, dashes.length).forEach(i -> dashes[i] = shape.dashes.get(i));
    out.setLineDashPattern(dashes, 0);
    out.moveTo((float) shape.points[0], (float) (height - shape.points[1]));
    for (int i = 2; i < shape.points.length; i += 2) {
      out.lineTo((float) shape.points[i], (float) (height - shape.points[i + 1]));
    }
    if (shape.width == 0) {
      out.fill();
    } else {
      out.stroke();
    }
  }
}
