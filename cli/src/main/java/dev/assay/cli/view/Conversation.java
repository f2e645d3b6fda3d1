package dev.assay.cli.view;

import static dev.assay.cli.report.Html.tag;
import static java.util.Objects.requireNonNull;

import dev.assay.call.Answer;
import dev.assay.call.Provenance;
import dev.assay.cli.report.Html;
import dev.assay.cli.report.Numerals;
import dev.assay.cli.report.Parts;
import dev.assay.execution.grading.GradedExamples;
import dev.assay.provider.spi.Message;
import dev.assay.provider.spi.ToolCall;
import dev.assay.provider.spi.Usage;
import dev.assay.text.Alternatives;
import dev.assay.trajectory.Call;
import dev.assay.trajectory.Trajectory;
import dev.assay.trajectory.Transcript;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lays out a trajectory that Assay ran, turn by turn, with its keys, rulings and costs. */
final class Conversation {

  private Conversation() {}

  static Side of(GradedExamples.Details details, boolean raw) {
    Trajectory trajectory = details.trajectory();
    Transcript transcript = trajectory.transcript();
    Side side =
        new Side(
            trajectory.cell(),
            Integer.toString(trajectory.trial()),
            details.trace(),
            summary(trajectory),
            new TreeMap<>());
    NavigableMap<Integer, Call> calls = new TreeMap<>();
    transcript.calls().forEach(call -> calls.put(call.reply(), call));
    for (int i = 0; i < transcript.messages().size(); i++) {
      int position = i;
      Message message = transcript.messages().get(i);
      // A message belongs to the next call's turn, and a tool's result to the last call's.
      Map.Entry<Integer, Call> call =
          message.role() == Message.Role.TOOL || calls.ceilingEntry(i) == null
              ? calls.floorEntry(i)
              : calls.ceilingEntry(i);
      side.add(
          call == null ? 1 : call.getValue().turn(),
          () -> message(message, position, calls.get(position), raw));
    }
    for (int turn = 1; turn <= details.keys().size(); turn++) {
      int number = turn;
      String key = details.keys().get(turn - 1);
      if (key != null && transcript.error() == null) {
        side.add(turn, () -> grading(details, number, key));
      }
    }
    for (Trajectory judgement : details.judgements()) {
      List<Message> messages = judgement.transcript().messages();
      for (Call call : judgement.transcript().calls()) {
        side.add(
            call.turn(),
            () ->
                Side.said(
                    "graded",
                    "ruling of " + call.model() + usage(call),
                    RichText.of(messages.get(call.reply()).content(), raw),
                    Side.folded(
                        "What it was asked",
                        call.sent(messages).stream()
                            .map(asked -> RichText.plain(asked.content()))
                            .toList())));
      }
    }
    return side;
  }

  /** Every text that a search looks in. */
  static Stream<String> texts(Transcript transcript) {
    Set<Integer> vectors =
        transcript.calls().stream()
            .filter(Conversation::isEmbedding)
            .map(Call::reply)
            .collect(Collectors.toSet());
    return Stream.of(
            IntStream.range(0, transcript.messages().size())
                .filter(i -> !vectors.contains(i))
                .mapToObj(i -> transcript.messages().get(i).content()),
            transcript.messages().stream()
                .flatMap(Conversation::toolCalls)
                .map(tool -> tool.name() + " " + tool.arguments()),
            transcript.calls().stream().flatMap(Conversation::reasoning),
            Stream.ofNullable(transcript.error()))
        .flatMap(texts -> texts);
  }

  private static boolean isEmbedding(@Nullable Call call) {
    return call != null && call.purpose().equals(Call.EMBEDDING);
  }

  private static Stream<ToolCall> toolCalls(Message message) {
    return Stream.ofNullable(message.toolCalls()).flatMap(List::stream);
  }

  private static Stream<String> reasoning(@Nullable Call call) {
    return Stream.ofNullable(
        call == null || call.receipt() == null ? null : call.receipt().reasoning());
  }

  /** Takes the call that the message is the reply to, if it is one. */
  private static Html message(Message message, int position, @Nullable Call call, boolean raw) {
    String role = message.role().name().toLowerCase(Locale.ROOT);
    boolean aside = call != null && !call.purpose().equals(Call.TASK);
    return Side.said(
        aside ? "aside" : message.role() == Message.Role.ASSISTANT ? "reply" : role,
        "#"
            + (position + 1)
            + " "
            + role
            + (aside ? ", for " + requireNonNull(call).purpose() : "")
            + (call == null ? "" : usage(call) + sent(call)),
        reasoning(call).map(text -> Side.folded("Reasoning", RichText.of(text, raw))),
        isEmbedding(call) ? Parts.note("(a vector for each text)") : content(message, raw),
        toolCalls(message)
            .map(
                tool ->
                    tag(
                        "div.tool",
                        tag("b", tool.name()),
                        RichText.code("json", tool.arguments()))));
  }

  private static Html content(Message message, boolean raw) {
    String text = message.content();
    if (text.isEmpty()) {
      return Parts.note(message.toolCalls() == null ? "(empty)" : "");
    }
    return message.role() == Message.Role.SYSTEM
        ? Side.systemPrompt(text, raw)
        : RichText.of(text, raw || message.role() == Message.Role.TOOL);
  }

  /**
   * The numbers of the messages that the model was sent, which show what a reset or a memory left
   * it with.
   */
  private static String sent(Call call) {
    List<Integer> spans = call.context();
    return IntStream.range(0, spans.size() / 2)
        .mapToObj(
            i ->
                "#"
                    + (spans.get(2 * i) + 1)
                    + (spans.get(2 * i + 1) - spans.get(2 * i) == 1
                        ? ""
                        : "–" + spans.get(2 * i + 1)))
        .collect(Collectors.joining(", ", " · saw ", ""));
  }

  private static String usage(Call call) {
    Usage usage = call.usage();
    Double latency = call.measures() == null ? null : call.measures().get(Answer.LATENCY);
    return (usage == null
            ? ""
            : " · "
                + Numerals.count(usage.promptTokens())
                + " tokens in, "
                + Numerals.count(usage.completionTokens())
                + " out")
        + (call.cost() == null ? "" : " · $" + Numerals.brief(call.cost()))
        + (latency == null ? "" : " · " + Numerals.brief(latency) + " s");
  }

  private static Html grading(GradedExamples.Details details, int turn, String key) {
    Transcript transcript = details.trajectory().transcript();
    Stream<Html> read =
        transcript.environment() != null
            ? Stream.of(
                Side.folded("What the grader read", RichText.code("json", transcript.answer(turn))))
            : details.read().stream()
                .filter(answer -> answer.turn() == turn)
                .map(
                    answer ->
                        tag(
                            "div",
                            tag("div.who", "the grader read"),
                            answer.answer() == null
                                ? tag("span.flag", "no readable answer")
                                : RichText.plain(answer.answer())));
    return Side.said(
        "graded", "answer key", RichText.plain(String.join("\nor\n", Alternatives.of(key))), read);
  }

  private static String summary(Trajectory trajectory) {
    List<Call> calls = trajectory.transcript().calls();
    List<String> parts = new ArrayList<>(List.of(Numerals.counted(calls.size(), "call")));
    if (calls.stream().allMatch(call -> call.usage() != null)) {
      parts.add(
          Numerals.count(
                  calls.stream()
                      .map(Call::usage)
                      .mapToLong(
                          usage -> requireNonNull(usage).promptTokens() + usage.completionTokens())
                      .sum())
              + " tokens");
    }
    calls.stream()
        .flatMap(call -> Stream.ofNullable(call.cost()))
        .reduce(Double::sum)
        .ifPresent(cost -> parts.add("$" + Numerals.brief(cost)));
    Provenance live = trajectory.provenance();
    if (live != null) {
      parts.add(
          Numerals.brief(
                  Duration.between(Instant.parse(live.started()), Instant.parse(live.finished()))
                          .toMillis()
                      / 1000.0)
              + " s");
    }
    return String.join(" · ", parts);
  }
}
