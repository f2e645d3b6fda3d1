package dev.assay.cli;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Writes the sections of docs/reference/command-line.md from picocli's model of the commands. */
final class CommandLinePage {
  private CommandLinePage() {}

  static String text() {
    List<CommandSpec> commands =
        Main.commandLine(List.of(), Console.system(), List.of()).getSubcommands().values().stream()
            .map(CommandLine::getCommandSpec)
            .toList();
    List<String> index =
        commands.stream()
            .map(
                command ->
                    ReferenceText.row(
                        "[`assay %1$s`](#assay-%1$s)".formatted(command.name()),
                        ReferenceText.sentences(
                            command.name(), command.usageMessage().description()[0])))
            .toList();
    return ReferenceText.table(index, "Command", "Purpose")
        + commands.stream().map(CommandLinePage::section).collect(Collectors.joining())
        + "\n"
        + "## Shared options\n\n"
        + "Every command takes these options, except that `assay completion` takes only `--help`"
        + " and `--version`.\n"
        + table(commands.get(0).args().stream().filter(CommandLinePage::shared).toList());
  }

  private static String section(CommandSpec command) {
    List<ArgSpec> own =
        Stream.<ArgSpec>concat(command.positionalParameters().stream(), command.options().stream())
            .filter(arg -> !shared(arg))
            .toList();
    return "\n## %s\n\n%s\n\n```text\n%1$s%s\n```\n%s"
        .formatted(
            command.qualifiedName(),
            ReferenceText.sentences(
                command.name(), String.join(" ", command.usageMessage().description())),
            own.stream().map(arg -> " " + usage(arg)).collect(Collectors.joining()),
            table(own));
  }

  private static boolean shared(ArgSpec arg) {
    return arg instanceof OptionSpec option
        && (option.usageHelp()
            || option.versionHelp()
            || (option.userObject() instanceof java.lang.reflect.Field field
                && field.getDeclaringClass() == BaseCommand.class));
  }

  private static String usage(ArgSpec arg) {
    boolean required = arg.isOption() ? arg.required() : arg.arity().min() > 0;
    boolean repeated = arg.isOption() && arg.isMultiValue() && arg.arity().max() == 1;
    return (required ? name(arg) : "[" + name(arg) + "]") + (repeated ? "..." : "");
  }

  private static String name(ArgSpec arg) {
    String value =
        arg.paramLabel()
            + (arg.arity().max() > 1 || (arg.isPositional() && arg.isMultiValue()) ? "..." : "");
    return arg instanceof OptionSpec option
        ? String.join(", ", option.names()) + (arg.arity().max() == 0 ? "" : " " + value)
        : value;
  }

  private static String table(List<ArgSpec> args) {
    return ReferenceText.table(
        args.stream()
            .map(
                arg ->
                    ReferenceText.row(
                        "`" + name(arg) + "`",
                        ReferenceText.sentences(name(arg), String.join(" ", arg.description()))))
            .toList(),
        "Argument",
        "Meaning");
  }
}
