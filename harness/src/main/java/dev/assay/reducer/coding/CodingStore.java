package dev.assay.reducer.coding;

import static java.util.Objects.requireNonNull;

import dev.assay.reducer.Quiz;
import dev.assay.reducer.spi.Question;
import dev.assay.reducer.spi.Store;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.rng.UniformRandomProvider;

/**
 * Keeps the known signatures of a coding task's functions, and answers questions from them. An edit
 * to an unknown function leaves it unknown.
 */
final class CodingStore implements Store<Sentence> {
  static final String COUNT = "How many functions exist now?";
  private static final String DELETED =
      "Which functions have been deleted? A renamed one does not count.";

  private final SortedMap<String, List<String>> live = new TreeMap<>();
  private final SortedSet<String> deleted = new TreeSet<>();

  @Override
  public void apply(Sentence sentence) {
    String function = sentence.function();
    if (sentence instanceof Sentence.Takes takes) {
      put(function, takes.parameters());
    } else if (sentence instanceof Sentence.Write write) {
      put(function, write.parameters());
    } else if (sentence instanceof Sentence.Append append) {
      change(function, old -> Stream.concat(old, Stream.of(append.parameter())));
    } else if (sentence instanceof Sentence.RenameParameter rename) {
      change(function, old -> old.map(each -> each.equals(rename.from()) ? rename.to() : each));
    } else if (sentence instanceof Sentence.Remove remove) {
      change(function, old -> old.filter(each -> !each.equals(remove.parameter())));
    } else if (sentence instanceof Sentence.Rename rename) {
      Optional.ofNullable(live.remove(function))
          .ifPresent(parameters -> put(rename.to(), parameters));
    } else if (sentence instanceof Sentence.Drop || sentence instanceof Sentence.Absent) {
      live.remove(function);
      deleted.add(function);
    }
  }

  private void put(String function, List<String> parameters) {
    live.put(function, parameters);
    deleted.remove(function);
  }

  /** After a missed edit a name could come twice, which Python does not allow. */
  private void change(String function, UnaryOperator<Stream<String>> edit) {
    live.computeIfPresent(function, (name, old) -> edit.apply(old.stream()).distinct().toList());
  }

  @Override
  public String answer(String message) {
    StringJoiner code = new StringJoiner("\n\n", "```python\n", "\n```\n").setEmptyValue("");
    Sentences.due(message)
        .forEach(
            (function, body) -> {
              List<String> parameters = live.get(function);
              if (parameters != null) {
                code.add("def " + Signature.of(function, parameters) + ":\n    " + body);
              }
            });
    StringJoiner lines = new StringJoiner("\n", code.toString(), "");
    for (String function : Sentences.QUESTION.meanings(message)) {
      List<String> parameters = live.get(function);
      if (parameters != null) {
        lines.add("SIG " + Signature.of(function, parameters));
      } else {
        lines.add(
            deleted.contains(function)
                ? "SIG " + function + " DELETED"
                : "I do not know " + function + ".");
      }
    }
    if (message.contains(COUNT)) {
      lines.add("GONE: " + Quiz.listed(deleted)).add("LIVE: " + live.size());
    }
    return lines.toString();
  }

  @Override
  public String state() {
    return live.entrySet().stream()
        .map(each -> new Sentence.Takes(each.getKey(), each.getValue()).text())
        .collect(Collectors.joining("\n"));
  }

  @Override
  public String deleted() {
    return deleted.stream()
        .map(name -> new Sentence.Absent(name).text())
        .collect(Collectors.joining("\n"));
  }

  @Override
  public Optional<Map<String, ?>> entries() {
    return Optional.of(Map.copyOf(live));
  }

  @Override
  public List<Question> quiz(UniformRandomProvider draws) {
    String function = List.copyOf(live.keySet()).get(draws.nextInt(live.size()));
    Sentence right = new Sentence.Takes(function, requireNonNull(live.get(function)));
    return List.of(
        new Question(
            Sentences.question(function) + " Answer with a SIG line, as usual.",
            reply -> right.equals(Signature.answers(reply).get(function))),
        Quiz.names(DELETED, "GONE", deleted),
        Quiz.count(COUNT, "LIVE", live.size()));
  }
}
