package dev.assay.trajectory;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.assay.call.Answer;
import dev.assay.provider.spi.Usage;
import dev.assay.study.Columns;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Sums one quantity over a turn's calls, for a measure such as {@code cost} or {@code
 * monitor_tokens}.
 *
 * @param purpose which calls count; absent for all
 */
public record CallTotal(@Nullable String purpose, String quantity) {
  private static final Pattern NAME =
      Pattern.compile("(?:(task|probe|monitor|recovery|memory)_)?(tokens|cost|latency)");

  /** The purposes under which calls are stored, by the part of the loop that makes them. */
  private static final Map<String, String> PARTS =
      Map.of(Call.TASK, "task", "probe", "probe", "route", "probe", "summary", "recovery");

  private static final Set<String> OF_MEMORY =
      Set.of(Call.EMBEDDING, Call.REFORMULATION, "compaction");

  /** Empty for any other measure. */
  public static Optional<CallTotal> of(String measure) {
    Matcher name = NAME.matcher(measure);
    return name.matches()
        ? Optional.of(new CallTotal(name.group(1), requireNonNull(name.group(2))))
        : Optional.empty();
  }

  public boolean countsTokens() {
    return quantity.equals(Columns.TOKENS);
  }

  public static boolean isForMonitor(Call call) {
    return part(call).equals("monitor");
  }

  /** Only a monitor, which may be a plug-in, makes up purposes of its own. */
  private static String part(Call call) {
    return OF_MEMORY.contains(call.purpose())
        ? "memory"
        : PARTS.getOrDefault(call.purpose(), "monitor");
  }

  /** What a call adds; NaN if that is unknown. */
  double of(Call call) {
    if (purpose != null && !purpose.equals(part(call))) {
      return 0;
    }
    Usage usage = call.usage();
    if (countsTokens()) {
      return usage == null ? Double.NaN : usage.promptTokens() + usage.completionTokens();
    }
    return requireNonNullElse(
        quantity.equals(Answer.COST)
            ? call.cost()
            : call.measures() == null ? null : call.measures().get(quantity),
        Double.NaN);
  }
}
