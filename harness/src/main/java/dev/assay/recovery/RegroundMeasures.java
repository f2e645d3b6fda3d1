package dev.assay.recovery;

import dev.assay.provider.Tokens;
import dev.assay.recovery.spi.Recovery;
import dev.assay.reducer.AgentStore;
import dev.assay.reducer.spi.Reducer;
import dev.assay.scene.Exchange;
import dev.assay.trajectory.Measures;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Takes the measures that a re-grounding with {@code level} or {@code store: agent} adds to one
 * trajectory. It takes none for any other recovery, whose stored trajectories must stay as they
 * are.
 */
public final class RegroundMeasures {
  private final boolean levelled;
  private final @Nullable AgentStore<?> store;
  private long resumeTokens;

  public RegroundMeasures(Recovery recovery, Reducer<?> reducer) {
    Reground.Restoring settings = recovery instanceof Reground.Restoring own ? own : null;
    levelled = settings != null && settings.level() != null;
    store = settings != null && settings.readsAgentStore() ? new AgentStore<>(reducer) : null;
  }

  /** Takes the message that the agent is restarted from before the next turn. */
  public void restarted(String resume) {
    resumeTokens = Tokens.in(resume);
  }

  /** Takes the next turn, and gives its measures by name. */
  public Map<String, Double> afterTurn(Exchange exchange) {
    Map<String, Double> measures = new HashMap<>();
    if (levelled) {
      measures.put(Measures.RESUME_TOKENS, (double) resumeTokens);
    }
    resumeTokens = 0;
    if (store != null) {
      store.add(exchange.task(), exchange.reply());
      measures.put(Measures.STORE_ERRORS, store.wrongShare());
    }
    return measures;
  }
}
