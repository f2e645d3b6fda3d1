package dev.assay.trajectory;

import dev.assay.study.Columns;
import java.util.List;

/** The measures that every generated turn has, beside its family's error kinds. */
public final class Measures {
  public static final String PROMPT_TOKENS = "prompt_tokens";
  public static final String COMPLETION_TOKENS = "completion_tokens";

  /** 1 when the reply was cut off at a token limit. */
  public static final String TRUNCATED = "truncated";

  public static final List<String> STANDARD =
      List.of(
          Columns.GRADED,
          Columns.CORRECT,
          Columns.RESET,
          PROMPT_TOKENS,
          COMPLETION_TOKENS,
          Columns.TOKENS,
          TRUNCATED);

  private Measures() {}
}
