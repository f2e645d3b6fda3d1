package dev.assay.reducer.coding;

import dev.assay.reducer.SentencePattern;
import dev.assay.reducer.spi.Passage;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.MatchResult;

/** Finds a coding task's sentences and questions, wherever they stand in a message. */
public final class Sentences {
  private static final String ASKING = "What is the signature of ";
  static final SentencePattern<String> QUESTION = form(ASKING + "@\\?", m -> m.group(1));
  private static final List<SentencePattern<Sentence>> FORMS =
      List.of(
          form("Function @% exists\\.", m -> new Sentence.Takes(m.group(1), list(m.group(2)))),
          form("Function @ is gone\\.", m -> new Sentence.Absent(m.group(1))),
          form(
              "Write the new function @%\\.",
              m -> new Sentence.Write(m.group(1), list(m.group(2)))),
          form("Append the parameter # to @\\.", m -> new Sentence.Append(m.group(2), m.group(1))),
          form(
              "Rename the parameter # of @ to #\\.",
              m -> new Sentence.RenameParameter(m.group(2), m.group(1), m.group(3))),
          form(
              "Remove the parameter # from @\\.", m -> new Sentence.Remove(m.group(2), m.group(1))),
          form("Rename the function @ to @\\.", m -> new Sentence.Rename(m.group(1), m.group(2))),
          form("Delete the function @\\.", m -> new Sentence.Drop(m.group(1))),
          form("Make @ call @\\.", m -> new Sentence.Wire(m.group(1), m.group(2))));

  private Sentences() {}

  /** The sentence that asks for a function's signature. */
  public static String question(String function) {
    return ASKING + function + "?";
  }

  static List<Passage<Sentence>> in(String message) {
    return SentencePattern.findAll(FORMS, message);
  }

  /** The functions that a turn asks to have defined, each with its body. */
  static Map<String, String> due(String message) {
    Map<String, String> due = new LinkedHashMap<>();
    for (Passage<Sentence> passage : in(message)) {
      Sentence sentence = passage.statement();
      if (sentence instanceof Sentence.Drop) {
        due.remove(sentence.function());
      } else if (sentence instanceof Sentence.Rename rename) {
        due.remove(rename.function());
        due.put(rename.to(), "pass");
      } else if (sentence instanceof Sentence.Wire wire) {
        due.put(wire.function(), wire.callee() + "(...)");
      } else if (isEdit(sentence)) {
        due.putIfAbsent(sentence.function(), "pass");
      }
    }
    return due;
  }

  static boolean isEdit(Sentence sentence) {
    return !(sentence instanceof Sentence.Takes || sentence instanceof Sentence.Absent);
  }

  /** Here {@code @} stands for a function, {@code #} for a parameter and {@code %} for a list. */
  private static <T> SentencePattern<T> form(String shape, Function<MatchResult, T> meaning) {
    return SentencePattern.of(
        shape
            .replace("@", SentencePattern.NAME)
            .replace("#", "([a-z]++)")
            .replace("%", "\\(([a-z, ]*+)\\)"),
        meaning);
  }

  private static List<String> list(String parameters) {
    return parameters.isEmpty() ? List.of() : List.of(parameters.split(", ", -1));
  }
}
