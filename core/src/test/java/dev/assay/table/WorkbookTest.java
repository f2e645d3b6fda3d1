package dev.assay.table;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.problem.Refusal;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WorkbookTest {
  private static final String HEADER =
      "<row r='2'><c t='s'><v>0</v></c><c t='inlineStr'><is><t>x</t></is></c></row>";

  private static String sheet(String cell, String after) {
    return "<worksheet><sheetData><row r='1'><c t='str'><v>Title</v></c></row>"
        + HEADER
        + "<row r='5'><c r='B5' "
        + cell
        + "</c></row></sheetData>"
        + after
        + "</worksheet>";
  }

  private static byte[] book(String calc, String first, String second) throws IOException {
    Map<String, String> parts =
        Map.of(
            "workbook.xml",
            "<workbook xmlns:r='r'><sheets><sheet name='One' r:id='1'/><sheet name='Two'"
                + " r:id='2'/></sheets>"
                + calc
                + "</workbook>",
            "_rels/workbook.xml.rels",
            "<R><L Id='1' Type='/worksheet' Target='1.xml'/><L Id='2' Type='/worksheet'"
                + " Target='/xl/2.xml'/><L Type='/sharedStrings' Target='s.xml'/><L Type='/styles'"
                + " Target='f.xml'/></R>",
            "s.xml",
            "<sst><si><t>id</t></si><si><r><t>a_x000D_</t></r><r><t>&amp;b</t></r><rPh><t>no</t></rPh></si></sst>",
            "f.xml",
            "<s><numFmts><numFmt numFmtId='164' formatCode='000'/></numFmts><cellStyleXfs><xf"
                + " numFmtId='14'/></cellStyleXfs><cellXfs><xf/><xf numFmtId='14'/><xf"
                + " numFmtId='164'/><xf numFmtId='9'/></cellXfs></s>",
            "1.xml",
            first,
            "2.xml",
            second);
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
      for (Map.Entry<String, String> part : parts.entrySet()) {
        zip.putNextEntry(new ZipEntry("xl/" + part.getKey()));
        zip.write(part.getValue().getBytes(UTF_8));
      }
    }
    return bytes.toByteArray();
  }

  private static Row row(String calc, String sheet) throws IOException {
    return SavedTableTest.read("t.xlsx", book(calc, "<worksheet/>", sheet), Map.of()).get(0);
  }

  private static Row row(String cell) throws IOException {
    return row("", sheet(cell, ""));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "><v>7.0</v>|7|7",
        "s='2'><v>7</v>|007|7",
        "s='3'><v>0.5</v>|50%|0.5",
        "t='b'><v>1</v>|true|1",
        "><f>A1</f><v>0.30000000000000004</v>|0.3|0.30000000000000004",
        "t='str'><v>0,5</v>|0,5|0.5"
      })
  void aCellHasItsTextAndItsNumber(String cell, String text, double number) throws IOException {
    Row row = row(cell);
    assertThat(List.of(row.line(), row.id("id"), row.id("x"), row.number("x")))
        .containsExactly(5L, "", text, number);
  }

  @Test
  void stringsAreJoinedAndDatesAreSpelledOut() throws IOException {
    assertThat(row("t='s'><v>1</v>").text("x")).isEqualTo("a\r&b");
    assertThat(row("s='1'><v>45352</v>").text("x")).isEqualTo("2024-03-01");
    assertThat(row("<workbookPr date1904='1'/>", sheet("s='1'><v>1.5</v>", "")).text("x"))
        .isEqualTo("1904-01-02T12:00:00");
    assertThatThrownBy(() -> row("s='1'><v>45352</v>").number("x"))
        .hasMessageContaining("is a date");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "t='e'><v>#N/A</v>|formula's error",
        "><f>A1</f><v/>|never calculated",
        "s='1'><v>45352</v>|as a date",
        "><v>1.23456789012346E+17</v>|exponent",
        "t='s'><v>9</v>|impossible",
        "><v>NaN</v>|impossible",
        "><v>|not well formed"
      })
  void aCellThatIsNotWhatWasTypedIsNoId(String cell, String cause) {
    assertThatThrownBy(() -> row(cell).id("x"))
        .isInstanceOf(Refusal.class)
        .hasMessageContaining(cause);
  }

  @Test
  void aPlaceholderForAFormulaIsNoResult() {
    assertThatThrownBy(
            () -> row("<calcPr fullCalcOnLoad='1'/>", sheet("><f>1+1</f><v>0</v>", "")).number("x"))
        .hasMessageContaining("never calculated");
  }

  @Test
  void onlyATitleMayBeMerged() throws IOException {
    assertThat(row("", sheet("><v>1</v>", "<mergeCell ref='A1:B1'/>")).number("x")).isEqualTo(1);
    assertThatThrownBy(() -> row("", sheet("><v>1</v>", "<mergeCell ref='A4:A5'/>")))
        .hasMessageContainingAll(":5:", "merged");
  }

  @Test
  void oneOfSeveralSheetsMustBeNamed() throws IOException {
    byte[] book = book("", sheet("><v>1</v>", ""), sheet("><v>2</v>", ""));
    assertThatThrownBy(() -> SavedTableTest.read("t.xlsx", book, Map.of()))
        .hasMessageContaining("'One', 'Two'");
    assertThat(SavedTableTest.read("t.xlsx", book, Map.of("sheet", "Two")).get(0).number("x"))
        .isEqualTo(2);
  }

  @Test
  void entitiesAndGreatExpansionAreRefused() {
    assertThatThrownBy(
            () -> row("", "<!DOCTYPE w [<!ENTITY e 'x'>]>" + sheet("t='str'><v>&e;</v>", "")))
        .hasMessageContaining("DTD");
    assertThatThrownBy(() -> row("", sheet("><v>1</v>", " ".repeat(30 << 20))))
        .hasMessageContaining("expands past");
  }
}
