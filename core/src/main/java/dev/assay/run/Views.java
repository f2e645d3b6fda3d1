package dev.assay.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Set;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/**
 * Tells a run's views from its results. Views are the sentences and pages that present the results:
 * reasons, caveats, the messages of findings, and the report. A later release may reword them.
 */
public final class Views {
  /**
   * The revision of all views, which the manifest stores as {@code page}. Raise it with any change
   * to their bytes, or audits would call older runs tampered.
   */
  public static final int REVISION = 2;

  private static final Set<String> WORDING = Set.of("reason", "caveats", "message", "note");

  /**
   * Every release writes the columns of hypotheses.csv up to this one, and adds others after it.
   */
  private static final String LAST_REQUIRED_COLUMN = "lock_sha256";

  private Views() {}

  /** Whether this or an earlier release wrote views of this revision. */
  public static boolean isKnown(int revision) {
    return revision >= 1 && revision <= REVISION;
  }

  /** Whether a stored file says what a derived one does, apart from its wording. */
  public static boolean sameResults(String path, RunStore stored, RunStore derived)
      throws IOException {
    if (!path.endsWith(RunFolder.HYPOTHESES) && !path.startsWith(Stage.VERDICT.file(""))) {
      return false;
    }
    if (!path.endsWith(".csv")) {
      return withoutWording(stored.lines(path, ObjectNode.class))
          .equals(withoutWording(derived.lines(path, ObjectNode.class)));
    }
    List<CSVRecord> theirs = records(stored, path);
    List<CSVRecord> ours = records(derived, path);
    List<String> header = ours.get(0).toList();
    int required =
        header.contains(LAST_REQUIRED_COLUMN)
            ? header.indexOf(LAST_REQUIRED_COLUMN) + 1
            : header.size();
    int width = theirs.isEmpty() ? 0 : theirs.get(0).size();
    if (theirs.size() != ours.size() || width < required || width > header.size()) {
      return false;
    }
    for (int row = 0; row < ours.size(); row++) {
      for (int column = 0; column < width; column++) {
        boolean compared = row == 0 || !WORDING.contains(header.get(column));
        if (theirs.get(row).size() != width
            || (compared && !theirs.get(row).get(column).equals(ours.get(row).get(column)))) {
          return false;
        }
      }
    }
    return true;
  }

  private static List<ObjectNode> withoutWording(List<ObjectNode> lines) {
    return lines.stream().map(line -> line.<ObjectNode>without(WORDING)).toList();
  }

  private static List<CSVRecord> records(RunStore store, String path) throws IOException {
    try (CSVParser parser =
        CSVParser.parse(new String(store.bytes(path), UTF_8), CSVFormat.RFC4180)) {
      return parser.getRecords();
    } catch (UncheckedIOException notCsv) {
      return List.of();
    }
  }
}
