package dev.assay.provider.spi;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A model's answer.
 *
 * @param content what is graded; never the model's reasoning
 * @param usage absent when the model did not say: unknown, never zero
 * @param toolCalls absent when it makes none. An id may be empty, and the engine then gives one
 */
public record Reply(
    String content,
    @Nullable Usage usage,
    @Nullable Receipt receipt,
    @Nullable List<ToolCall> toolCalls) {
  public Reply(String content, @Nullable Usage usage, @Nullable Receipt receipt) {
    this(content, usage, receipt, null);
  }

  public Reply(String content, @Nullable Usage usage) {
    this(content, usage, null);
  }

  /**
   * What else the server said.
   *
   * @param model the name that it gave the model
   * @param truncated whether the reply was cut off at a token limit
   */
  public record Receipt(@Nullable String model, boolean truncated, @Nullable String reasoning) {}
}
