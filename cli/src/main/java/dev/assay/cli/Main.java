package dev.assay.cli;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** The entry point of {@code assay}. It parses the command line and runs the command named. */
@Command(
    name = "assay",
    description = "Pre-registered experiments on LLM agents, with verdicts that can be audited.",
    mixinStandardHelpOptions = true,
    versionProvider = Main.Version.class,
    scope = CommandLine.ScopeType.INHERIT,
    footer =
        "%nExit codes: 0 done, whatever the verdicts; 1 a finding; 2 bad input; 3 stopped,"
            + " resumable.")
public final class Main {
  private Main() {}

  public static void main(String[] args) {
    System.exit(run(List.of(args), Console.system()));
  }

  /** Runs one command line, and returns its exit code. */
  static int run(List<String> args, Console console) {
    // What follows "--" is Beam's, and picocli would take it for more specs.
    int split = args.contains("--") ? args.indexOf("--") : args.size();
    List<String> beam = args.subList(Math.min(split + 1, args.size()), args.size());
    CommandLine line =
        new CommandLine(new Main())
            .addSubcommand(new InitCommand(console))
            .addSubcommand(new CheckCommand(console))
            .addSubcommand(new FreezeCommand(console))
            .addSubcommand(new AmendCommand(console))
            .addSubcommand(new RunCommand(console, beam))
            .addSubcommand(new AuditCommand(console))
            .addSubcommand(new ViewCommand(console))
            .addSubcommand(new ExportCommand(console))
            .addSubcommand(new PowerCommand(console))
            .addSubcommand(new LabelCommand(console))
            .addSubcommand(new DomainCommand(console))
            .addSubcommand(new ListCommand(console))
            .addSubcommand(new CompletionCommand())
            .setOut(console.out())
            .setErr(console.err())
            .setExpandAtFiles(false)
            .setCaseInsensitiveEnumValuesAllowed(true);
    int exit =
        line.execute(
            (args.indexOf("run") == 0 ? args.subList(0, split) : args).toArray(String[]::new));
    console.out().flush();
    console.err().flush();
    return exit;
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
