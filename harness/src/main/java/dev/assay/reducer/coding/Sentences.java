package dev.assay.reducer.coding;

import dev.assay.reducer.spi.Passage;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds a coding task's sentences and questions, wherever they stand in a message. */
public final class Sentences {
  private static final String NAME = "([a-z]++_[a-z]++(?:_\\d++)?)";
  private static final String ASKING = "What is the signature of ";
  private static final Form<String> QUESTION = Form.of(ASKING + "@\\?", m -> m.group(1));
  private static final List<Form<Sentence>> FORMS =
      List.of(
          Form.of("Function @% exists\\.", m -> new Sentence.Takes(m.group(1), list(m.group(2)))),
          Form.of("Function @ is gone\\.", m -> new Sentence.Absent(m.group(1))),
          Form.of(
              "Write the new function @%\\.",
              m -> new Sentence.Write(m.group(1), list(m.group(2)))),
          Form.of(
              "Append the parameter # to @\\.", m -> new Sentence.Append(m.group(2), m.group(1))),
          Form.of(
              "Rename the parameter # of @ to #\\.",
              m -> new Sentence.RenameParameter(m.group(2), m.group(1), m.group(3))),
          Form.of(
              "Remove the parameter # from @\\.", m -> new Sentence.Remove(m.group(2), m.group(1))),
          Form.of(
              "Rename the function @ to @\\.", m -> new Sentence.Rename(m.group(1), m.group(2))),
          Form.of("Delete the function @\\.", m -> new Sentence.Drop(m.group(1))),
          Form.of("Make @ call @\\.", m -> new Sentence.Wire(m.group(1), m.group(2))));

  private record Form<T>(String opening, Pattern pattern, Function<MatchResult, T> meaning) {
    /** Here {@code @} stands for a function, {@code #} for a parameter and {@code %} for a list. */
    static <T> Form<T> of(String shape, Function<MatchResult, T> meaning) {
      String regex =
          shape.replace("@", NAME).replace("#", "([a-z]++)").replace("%", "\\(([a-z, ]*+)\\)");
      return new Form<>(shape.split("[@#]", 2)[0], Pattern.compile(regex), meaning);
    }

    /** Looks for the opening words first, which is much faster than letting the pattern search. */
    void find(String message, Consumer<Passage<T>> found) {
      for (int at = message.indexOf(opening); at >= 0; at = message.indexOf(opening, at + 1)) {
        Matcher match = pattern.matcher(message).region(at, message.length());
        if (match.lookingAt()) {
          found.accept(new Passage<>(meaning.apply(match), at, match.end()));
        }
      }
    }
  }

  private Sentences() {}

  /** The sentence that asks for a function's signature. */
  public static String question(String function) {
    return ASKING + function + "?";
  }

  static List<String> asked(String message) {
    List<String> functions = new ArrayList<>();
    QUESTION.find(message, question -> functions.add(question.statement()));
    return functions;
  }

  static List<Passage<Sentence>> in(String message) {
    List<Passage<Sentence>> found = new ArrayList<>();
    FORMS.forEach(form -> form.find(message, found::add));
    found.sort(Comparator.comparingInt(Passage::start));
    return found;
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

  private static List<String> list(String parameters) {
    return parameters.isEmpty() ? List.of() : List.of(parameters.split(", ", -1));
  }
}
