package dev.assay.trajectory;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.environment.Step;
import dev.assay.environment.ToolOutcome;
import dev.assay.io.json.Json;
import dev.assay.provider.spi.Message;
import dev.assay.provider.spi.ToolCall;
import dev.assay.study.Columns;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Records the messages, calls, answers and measures of one conversation.
 *
 * @param messages every message, once each
 * @param answers for each turn, the position of the message that is graded
 * @param measures what the loop noted on each turn
 * @param error why the conversation was stopped, so that it has no outcome
 * @param environment its replies, in order; absent when the task has no tools
 */
public record Transcript(
    List<Message> messages,
    List<Call> calls,
    List<Integer> answers,
    SortedMap<String, double[]> measures,
    @Nullable String error,
    @Nullable List<Step> environment) {
  /** In place of a position, for a turn that got no answer. */
  public static final int UNANSWERED = -1;

  /**
   * What is graded for a turn, counted from 1; empty when it got no answer. With tools it is what
   * the calls did, and never what the agent said.
   */
  public String answer(int turn) {
    if (environment != null) {
      return new String(Json.bytes(ToolOutcome.of(environment, turn)), UTF_8);
    }
    int position = answers.get(turn - 1);
    return position == UNANSWERED ? "" : messages.get(position).content();
  }

  /** A measure's value on each turn; none when the loop never noted it. */
  public DoubleStream values(String measure) {
    return DoubleStream.of(measures.getOrDefault(measure, new double[0]));
  }

  /**
   * A measure of the calls, on each turn. Cost and latency are summed over all of a turn's calls,
   * and an agent's own measure is the last that it gave while it worked on the task.
   */
  public double[] ofCalls(String measure) {
    Optional<CallTotal> meter = CallTotal.of(measure);
    double[] values = new double[answers.size()];
    Arrays.fill(values, meter.isPresent() ? 0 : Double.NaN);
    for (Call call : calls) {
      Double own = call.measures() == null ? null : call.measures().get(measure);
      if (meter.isPresent()) {
        values[call.turn() - 1] += meter.get().of(call);
      } else if (own != null && call.purpose().equals(Call.TASK)) {
        values[call.turn() - 1] = own;
      }
    }
    return values;
  }

  /** A text that signals read, on each turn; null where the agent gave no answer. */
  public List<@Nullable String> texts(String name) {
    List<@Nullable String> texts = new ArrayList<>();
    for (int position : answers) {
      int turn = texts.size() + 1;
      texts.add(
          position == UNANSWERED
              ? null
              : !name.equals(Columns.TOOL_NAMES)
                  ? messages.get(position).content()
                  : names(
                      calls.stream()
                          .filter(call -> call.turn() == turn)
                          .flatMap(
                              call -> Stream.ofNullable(messages.get(call.reply()).toolCalls()))
                          .flatMap(List::stream)
                          .map(ToolCall::name)));
    }
    return texts;
  }

  /** The names of a turn's tools, as {@code tool_names} holds them. */
  public static String names(Stream<String> tools) {
    return tools.map(Columns::toolWord).collect(Collectors.joining(" "));
  }
}
