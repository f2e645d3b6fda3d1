package dev.assay.cli;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.cli.workflow.BlindLabelling;
import dev.assay.io.file.TextFiles;
import dev.assay.io.json.Json;
import dev.assay.problem.Refusal;
import dev.assay.run.LocalStore;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/**
 * Implements {@code assay label}, which hands out the items to label blind and takes their labels
 * back.
 */
@Command(
    name = "label",
    description = "Export a run's items for blind labelling, or import their labels.")
final class LabelCommand extends BaseCommand {
  @Parameters(
      paramLabel = "RUN_DIR",
      description = "Use the run in this folder, which is waiting for labels.")
  private Path path = Path.of("");

  @Option(
      names = "--export",
      paramLabel = "FILE",
      description =
          "Write the items to this new .csv or .jsonl file. They are shuffled, and show neither"
              + " their arm nor the judge's mark.")
  private @Nullable Path export;

  @Option(
      names = "--import",
      paramLabel = "FILE",
      description =
          "Add the labels in this filled-in file to the study's labels. It may have been saved as a"
              + " workbook.")
  private @Nullable Path filled;

  LabelCommand(Console console) {
    super(console);
  }

  @Override
  void execute() throws IOException {
    if ((export == null) == (filled == null)) {
      throw Refusal.invalid("assay", 1, "give either --export FILE or --import FILE.");
    }
    BlindLabelling labelling = new BlindLabelling(path, new LocalStore(path));
    json.put("items", labelling.size());
    if (export != null) {
      labelling.export(export);
      say(
          "Wrote %d items to %s. Give each a label: 1 for right, 0 for wrong, or a share in between.\nThen run: assay label %s --import %2$s"
              .formatted(labelling.size(), TextFiles.shown(export), TextFiles.shown(path)));
    } else {
      BlindLabelling.Imported imported =
          labelling.importFrom(requireNonNull(filled), console.here());
      json.setAll((ObjectNode) Json.tree(imported));
      say(
          "Read %d labels into %s. ".formatted(imported.read(), imported.file())
              + (imported.lacking() == 0
                  ? "Every item has one, so run the study again."
                  : imported.lacking() + " of the " + labelling.size() + " items still need one."));
    }
  }
}
