package dev.assay.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.cli.report.Numerals;
import dev.assay.governance.Preflight;
import dev.assay.governance.WriteUps;
import dev.assay.io.json.Json;
import dev.assay.problem.Problem;
import dev.assay.problem.Refusal;
import dev.assay.workspace.Study;
import dev.assay.workspace.Workspace;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Option;

/**
 * The base class of the commands. It shows progress, prints results in the chosen output format,
 * and turns problems into messages and an exit code.
 */
abstract class BaseCommand implements Callable<Integer> {
  private static final int MOST_PROBLEMS_SHOWN = 100;

  final Console console;
  final List<Problem> problems = new ArrayList<>();

  /** What {@code --format json} prints, beside the problems. */
  final ObjectNode json = Json.object();

  @Option(
      names = "--format",
      paramLabel = "text|json|markdown",
      description =
          "Print results and problems as text, as one JSON object or as Markdown. The default is"
              + " text.")
  private OutputFormat format = OutputFormat.TEXT;

  @Option(names = "--debug", description = "Show a stack trace when something fails.")
  private boolean debug;

  private final ProgressLine progress;
  private final List<String> said = new ArrayList<>();

  private enum OutputFormat {
    TEXT,
    JSON,
    MARKDOWN
  }

  /** A part of a command, which may fail without stopping the next. */
  @FunctionalInterface
  interface Part {
    void run() throws IOException;
  }

  BaseCommand(Console console) {
    this.progress = new ProgressLine(console);
    this.console = progress.shared();
  }

  abstract void execute() throws IOException;

  @Override
  public final Integer call() {
    progress.during(() -> attempt(this::execute));
    List<Problem> distinct = problems.stream().distinct().toList();
    distinct.stream().limit(MOST_PROBLEMS_SHOWN).forEach(console.err()::println);
    if (distinct.size() > MOST_PROBLEMS_SHOWN) {
      console
          .err()
          .println(
              "... and "
                  + (distinct.size() - MOST_PROBLEMS_SHOWN)
                  + " more; --format json lists them all.");
    }
    if (format == OutputFormat.JSON) {
      console.out().print(Json.pretty(json.set("problems", Json.tree(distinct))));
    } else if (format == OutputFormat.MARKDOWN) {
      console.out().print(JobSummary.of(json, said, distinct));
    }
    Set<Integer> codes =
        distinct.stream().map(problem -> problem.code().exitCode()).collect(Collectors.toSet());
    // Bad input (2) takes priority. "Resumable" (3) is returned only when there is nothing to fix.
    // A failed gate (4) comes last, since a fault leaves its verdicts in doubt.
    return Stream.of(2, 1, 3, 4).filter(codes::contains).findFirst().orElse(0);
  }

  final void attempt(Part part) {
    try {
      part.run();
    } catch (Refusal refusal) {
      problems.addAll(refusal.problems());
      trace(refusal);
    } catch (IOException e) {
      problems.addAll(Refusal.io("assay", "read or write a file", e).problems());
      trace(e);
    } catch (RuntimeException | VirtualMachineError | LinkageError e) {
      String advice =
          e instanceof OutOfMemoryError
              ? "Give Java more memory, as in ASSAY_JAVA_OPTS=-Xmx8g."
              : "This is a fault in Assay: please report it, with the output of --debug.";
      problems.add(Problem.invalid("assay", 1, "unexpected failure: " + e + ". " + advice));
      trace(e);
    }
  }

  /** Sets what the progress line says from now on, should the command take long. */
  final void working(String subject, ProgressLine.Status status) {
    progress.set(subject, status);
  }

  /** The same for work on a spec or a run, which goes by the name of its file or folder. */
  final void working(Path subject, String activity) {
    String name = String.valueOf(subject.toAbsolutePath().normalize().getFileName());
    working(name.replaceFirst("\\.ya?ml$", ""), () -> activity);
  }

  /** Prints a result for people. */
  final void say(String text) {
    if (format == OutputFormat.TEXT) {
      console.out().println(text);
    } else {
      said.add(text);
    }
  }

  final void warnAbout(Study study) {
    Preflight.warnings(study).forEach(this::warn);
  }

  final void warn(String warning) {
    console.err().println(warning);
    json.withArray("warnings").add(warning);
  }

  /** Says how much of the write-ups was checked, even when that is nothing. */
  final void sayChecked(List<WriteUps.Result> writeUps) {
    int citations = writeUps.stream().mapToInt(WriteUps.Result::citations).sum();
    json.put("documents_checked", writeUps.size()).put("citations_checked", citations);
    for (WriteUps.Result writeUp : writeUps) {
      for (String note : writeUp.unchecked()) {
        json.withArray("unchecked").add(note);
        say(Problem.printable(note));
      }
      for (String note : writeUp.judged().overrides()) {
        json.withArray("overrides").add(note);
        say(Problem.printable(note));
      }
    }
    int rulings = writeUps.stream().mapToInt(writeUp -> writeUp.judged().rulings()).sum();
    if (rulings > 0) {
      json.put("rulings_used", rulings);
      say(rulings + " rulings of the judge used.");
    }
    say(
        Numerals.counted(writeUps.size(), "write-up")
            + " read, "
            + Numerals.counted(
                writeUps.stream().mapToInt(WriteUps.Result::sentences).sum(), "sentence")
            + " and "
            + Numerals.counted(citations, "citation")
            + " checked.");
  }

  final Workspace workspace() {
    return Workspace.around(console.here())
        .orElseThrow(
            () ->
                Refusal.invalid(
                    "assay",
                    1,
                    "there is no specs/ folder here or above. Name a spec, or change to a"
                        + " workspace."));
  }

  private void trace(Throwable failure) {
    if (debug) {
      failure.printStackTrace(console.err());
    }
  }
}
