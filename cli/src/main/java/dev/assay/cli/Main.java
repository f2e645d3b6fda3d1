package dev.assay.cli;

import static java.util.Objects.requireNonNullElse;

import dev.assay.problem.Code;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** The entry point of {@code assay}. It parses the command line and runs the command named. */
@Command(
    name = "assay",
    description =
        "Run pre-registered experiments on LLM agents, with verdicts that can be audited.",
    mixinStandardHelpOptions = true,
    versionProvider = Main.Version.class,
    scope = CommandLine.ScopeType.INHERIT,
    footer =
        "%nExit codes: 0 done, whatever the verdicts; 1 a finding; 2 bad input; 3 stopped,"
            + " resumable; 4 not supported, with --require-supported.")
public final class Main {
  private Main() {}

  public static void main(String[] args) {
    Long caller = Long.getLong("assay.caller");
    if (caller != null) {
      Thread watcher = new Thread(() -> stopWith(caller), "assay-caller");
      watcher.setDaemon(true);
      watcher.start();
    }
    System.exit(run(List.of(args), Console.system()));
  }

  /**
   * Stops as Ctrl-C does, once the calling process writes to standard input or dies. The Python
   * package uses this, since Windows has no signal for it. A blocking read would delay every exit.
   */
  private static void stopWith(long caller) {
    Optional<ProcessHandle> process = ProcessHandle.of(caller);
    try {
      while (System.in.available() == 0 && process.map(ProcessHandle::isAlive).orElse(true)) {
        Thread.sleep(100);
      }
    } catch (IOException | InterruptedException e) {
      // A broken pipe also means that the caller has gone.
    }
    System.exit(Code.STOPPED.exitCode());
  }

  /** Runs one command line, and returns its exit code. */
  static int run(List<String> args, Console console) {
    // What follows "--" is Beam's, and picocli would take it for more specs.
    int split = args.contains("--") ? args.indexOf("--") : args.size();
    List<String> beam = args.subList(Math.min(split + 1, args.size()), args.size());
    int exit =
        commandLine(args, console, beam)
            .execute(
                (args.indexOf("run") == 0 ? args.subList(0, split) : args).toArray(String[]::new));
    console.out().flush();
    console.err().flush();
    return exit;
  }

  /** The parser for the command that the arguments name, or for every command if they name none. */
  static CommandLine commandLine(List<String> args, Console console, List<String> beam) {
    List<Object> commands =
        List.of(
            new InitCommand(console),
            new CheckCommand(console),
            new FreezeCommand(console),
            new AmendCommand(console),
            new RunCommand(console, beam),
            new AuditCommand(console),
            new ViewCommand(console),
            new ExportCommand(console),
            new PowerCommand(console),
            new LabelCommand(console),
            new DomainCommand(console),
            new ListCommand(console));
    // Reading every command's options takes a noticeable part of a short run.
    List<Object> named =
        commands.stream()
            .filter(
                command ->
                    args.indexOf(command.getClass().getAnnotation(Command.class).name()) == 0)
            .toList();
    CommandLine line = new CommandLine(new Main());
    (named.isEmpty()
            ? Stream.concat(commands.stream(), Stream.of(new CompletionCommand()))
            : named.stream())
        .forEach(line::addSubcommand);
    return line.setOut(console.out())
        .setErr(console.err())
        .setExpandAtFiles(false)
        .setCaseInsensitiveEnumValuesAllowed(true);
  }

  static String version() {
    return requireNonNullElse(Main.class.getPackage().getImplementationVersion(), "development");
  }

  static final class Version implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {"assay " + version()};
    }
  }
}
