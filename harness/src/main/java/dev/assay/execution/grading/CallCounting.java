package dev.assay.execution.grading;

import static java.util.Objects.requireNonNullElse;

import dev.assay.analysis.stage.CallCounts;
import dev.assay.analysis.stage.PromptCeiling;
import dev.assay.call.Failure;
import dev.assay.provider.spi.Message;
import dev.assay.provider.spi.Usage;
import dev.assay.run.Run;
import dev.assay.study.schema.Revisions;
import dev.assay.trajectory.Call;
import dev.assay.trajectory.Trajectory;
import dev.assay.trajectory.Transcript;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** Counts a trajectory's calls and failed attempts, by model and purpose. */
final class CallCounting {
  private CallCounting() {}

  static Collection<CallCounts> of(Run run, Trajectory trajectory, UnaryOperator<String> purpose) {
    // The first revision's counts have no ceiling, and an audit must derive the same bytes.
    boolean live =
        trajectory.provenance() != null && run.lock().revisions().of(Revisions.METRICS) > 1;
    Map<List<String>, CallCounts> sums = new HashMap<>();
    Consumer<CallCounts> add =
        more -> sums.merge(List.of(more.model(), more.purpose()), more, CallCounts::plus);
    for (Call call : trajectory.ownCalls()) {
      Usage usage = requireNonNullElse(call.usage(), new Usage(0, 0));
      SortedSet<String> served = new TreeSet<>();
      if (call.receipt() != null && call.receipt().model() != null) {
        served.add(call.receipt().model());
      }
      add.accept(
          new CallCounts(
              trajectory.cell(),
              call.model(),
              purpose.apply(call.purpose()),
              1,
              0,
              call.isTruncated() ? 1 : 0,
              call.usage() == null ? 1 : 0,
              usage.promptTokens(),
              usage.completionTokens(),
              Math.round(requireNonNullElse(call.cost(), 0.0) * 1e6),
              served,
              live ? ceiling(trajectory.transcript(), call, usage) : null));
    }
    if (trajectory.provenance() != null) {
      for (Failure failure : trajectory.provenance().failures()) {
        add.accept(
            new CallCounts(
                trajectory.cell(),
                failure.model(),
                purpose.apply(failure.purpose()),
                0,
                1,
                0,
                0,
                0,
                0,
                0,
                new TreeSet<>(),
                null));
      }
    }
    return sums.values();
  }

  private static PromptCeiling ceiling(Transcript transcript, Call call, Usage usage) {
    long characters = 0;
    for (Message message : call.sent(transcript.messages())) {
      characters += message.content().length();
    }
    return new PromptCeiling(usage.promptTokens(), 1, characters, characters);
  }
}
