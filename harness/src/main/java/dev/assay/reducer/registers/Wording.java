package dev.assay.reducer.registers;

import dev.assay.reducer.SentencePattern;
import dev.assay.reducer.spi.Passage;
import java.util.List;
import java.util.function.Function;
import java.util.regex.MatchResult;

/** Finds the statements and questions of a registers task. */
public final class Wording {
  private static final String NUMBER = "(-?\\d{1,12})";
  private static final String ASKING = "What is in register ";
  static final SentencePattern<String> QUESTION =
      SentencePattern.of(ASKING + SentencePattern.NAME + "\\?", m -> m.group(1));

  private static final List<SentencePattern<Statement>> FORMS =
      List.of(
          form("Register @ holds #", m -> new Statement.Holds(m.group(1), number(m, 2))),
          form("Register @ is gone", m -> new Statement.Gone(m.group(1))),
          form("Create @ with the value #", m -> new Statement.Create(m.group(1), number(m, 2))),
          form("Set @ to #", m -> new Statement.Assign(m.group(1), number(m, 2))),
          form("Add # to @", m -> new Statement.Add(m.group(2), number(m, 1))),
          form("Subtract # from @", m -> new Statement.Add(m.group(2), -number(m, 1))),
          form("Set @ to @ plus #", m -> new Statement.Copy(m.group(1), m.group(2), number(m, 3))),
          form("Swap @ and @", m -> new Statement.Swap(m.group(1), m.group(2))),
          form("Delete @", m -> new Statement.Delete(m.group(1))));

  private Wording() {}

  /** The sentence that asks for a register's value. */
  public static String question(String register) {
    return ASKING + register + "?";
  }

  static List<Passage<Statement>> statements(String message) {
    return SentencePattern.findAll(FORMS, message);
  }

  /** In a sentence, {@code @} stands for a name and {@code #} for a number. */
  private static SentencePattern<Statement> form(
      String sentence, Function<MatchResult, Statement> meaning) {
    return SentencePattern.of(
        sentence.replace("@", SentencePattern.NAME).replace("#", NUMBER) + "\\.(?!\\d)", meaning);
  }

  private static long number(MatchResult match, int group) {
    return Long.parseLong(match.group(group));
  }
}
