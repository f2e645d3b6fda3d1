package dev.assay.cli;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.io.json.Json;
import dev.assay.probe.Catalog;
import dev.assay.problem.Problem;
import dev.assay.problem.Refusal;
import dev.assay.problem.Suggestions;
import dev.assay.spi.Component;
import dev.assay.study.schema.Components;
import dev.assay.study.schema.Format;
import dev.assay.study.schema.Setting;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/**
 * Implements {@code assay list}, which shows the components and probes that a spec can name, with
 * their settings and defaults.
 */
@Command(
    name = "list",
    description = "Show the components that a spec can name, with their settings.")
final class ListCommand extends BaseCommand {
  private static final String PROBE = "probe";
  private static final List<String> KINDS =
      List.of("family", "grader", "provider", "format", "signal", "monitor", "recovery", PROBE);

  @Parameters(
      index = "0",
      arity = "0..1",
      paramLabel = "KIND",
      completionCandidates = Kinds.class,
      description =
          "Show only this kind, with its settings and defaults. The kinds are"
              + " ${COMPLETION-CANDIDATES}. You can also write operator for recovery.")
  private @Nullable String kind;

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "NAME",
      description = "Explain each setting of the component with this name.")
  private @Nullable String name;

  static final class Kinds implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
      return KINDS.iterator();
    }
  }

  private record Item(
      String kind,
      String name,
      String description,
      @Nullable Integer revision,
      @Nullable String plugin,
      List<Setting> settings,
      @Nullable JsonNode schema) {
    String summary() {
      return description + (plugin == null ? "" : " [plug-in: " + plugin + "]");
    }
  }

  ListCommand(Console console) {
    super(console);
  }

  @Override
  void execute() {
    List<String> kinds = kind == null ? KINDS : List.of(kindOf(kind));
    List<Item> items = kinds.stream().flatMap(ListCommand::items).toList();
    if (name != null) {
      items = List.of(named(items, name));
      explain(items.get(0));
    } else {
      for (String each : kinds) {
        overview(each, items.stream().filter(item -> item.kind().equals(each)).toList());
      }
      say(
          kind == null
              ? "'assay list KIND' adds the settings, and 'assay list KIND NAME' explains them."
              : "'assay list " + kinds.get(0) + " NAME' says more.");
    }
    json.set("components", Json.tree(items));
  }

  private static String kindOf(String word) {
    String singular =
        word.replaceFirst("ies$", "y")
            .replaceFirst("s$", "")
            .replaceFirst("^operator$", "recovery");
    if (!KINDS.contains(singular)) {
      throw Refusal.invalid(
          "assay",
          1,
          "there is no kind named "
              + Problem.quote(word)
              + ". "
              + Suggestions.forWord(word, KINDS));
    }
    return singular;
  }

  private static Item named(List<Item> items, String name) {
    return items.stream()
        .filter(item -> item.name().equals(name))
        .findFirst()
        .orElseThrow(
            () ->
                Refusal.invalid(
                    "assay",
                    1,
                    "there is no "
                        + items.get(0).kind()
                        + " named "
                        + Problem.quote(name)
                        + ". "
                        + Suggestions.forWord(name, items.stream().map(Item::name).toList())));
  }

  private static Stream<Item> items(String kind) {
    Stream<Item> items =
        kind.equals(PROBE)
            ? Catalog.SHIPPED.names().stream().map(ListCommand::probe)
            : Components.ofKind(kind).stream().map(ListCommand::component);
    return items.sorted(Comparator.comparing(Item::name));
  }

  private static Item probe(String name) {
    return new Item(
        PROBE, name, String.join(" ", Catalog.SHIPPED.rules(name)), null, null, List.of(), null);
  }

  private static Item component(Component component) {
    Format format = Format.named(component.kind() + "/" + component.name());
    JsonNode schema = format.tree();
    return new Item(
        component.kind(),
        component.name(),
        schema.path("description").asText(),
        component.revision(),
        Components.plugin(component).orElse(null),
        format.settings(),
        schema);
  }

  private void overview(String of, List<Item> items) {
    say(of);
    if (kind == null && of.equals(PROBE)) {
      wrap("  ", items.stream().map(Item::name).collect(Collectors.joining(", ")));
    } else {
      int width = items.stream().mapToInt(item -> item.name().length()).max().orElse(0) + 4;
      for (Item item : items) {
        wrap("  " + item.name() + " ".repeat(width - 2 - item.name().length()), item.summary());
        if (kind != null && !item.settings().isEmpty()) {
          wrap(
              " ".repeat(width + 2),
              item.settings().stream().map(ListCommand::brief).collect(Collectors.joining(", ")));
        }
      }
    }
    say("");
  }

  private void explain(Item item) {
    wrap(item.kind() + " " + item.name() + ": ", item.summary());
    say(item.settings().isEmpty() ? "\nIt has no settings." : "");
    for (Setting setting : item.settings()) {
      wrap(
          "  " + brief(setting) + "  ",
          setting.takes().isEmpty() ? "" : "<" + setting.takes() + ">");
      wrap("      ", setting.description());
    }
  }

  private static String brief(Setting setting) {
    return setting.name()
        + (setting.fallback() != null
            ? "=" + setting.fallback()
            : setting.required() ? " (required)" : "");
  }

  /** Prints a prefix and a wrapped text, whose later lines are indented to align with its first. */
  private void wrap(String lead, String text) {
    StringBuilder line = new StringBuilder(lead);
    for (String word : text.split(" ")) {
      if (line.length() > lead.length() && line.length() + word.length() > 100) {
        say(Problem.printable(line.toString()).stripTrailing());
        line = new StringBuilder(" ".repeat(lead.length()));
      }
      line.append(word).append(' ');
    }
    say(Problem.printable(line.toString()).stripTrailing());
  }
}
