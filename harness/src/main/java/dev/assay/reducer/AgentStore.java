package dev.assay.reducer;

import dev.assay.reducer.spi.Passage;
import dev.assay.reducer.spi.Reducer;
import dev.assay.reducer.spi.Store;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Keeps a task's state as the agent has written it. The task's statements apply as usual, and then
 * the values in each reply overwrite their entries, whether they are right or wrong.
 */
public final class AgentStore<S> {
  private final Reducer<S> reducer;
  private final Store<S> written;

  /** What the statements alone give. Its values are only compared with, and never copied. */
  private final Store<S> stated;

  private final Set<String> named = new HashSet<>();

  public AgentStore(Reducer<S> reducer) {
    this.reducer = reducer;
    this.written = reducer.newStore();
    this.stated = reducer.newStore();
  }

  /** Takes the next turn. */
  public void add(String task, String reply) {
    for (Passage<S> passage : reducer.statements(task)) {
      written.apply(passage.statement());
      stated.apply(passage.statement());
      named.addAll(entries(stated).keySet());
    }
    reducer.claims(reply).stream()
        .map(Passage::statement)
        .filter(this::isAboutTheTask)
        .forEach(written::apply);
  }

  /**
   * A right reply may define a helper function of its own, which must not count as a wrong entry.
   */
  private boolean isAboutTheTask(S claim) {
    Store<S> alone = reducer.newStore();
    alone.apply(claim);
    return named.containsAll(entries(alone).keySet());
  }

  public Store<S> written() {
    return written;
  }

  /** The share of entries that have a wrong value, are missing, or should no longer exist. */
  public double wrongShare() {
    Map<String, ?> held = entries(written);
    Map<String, ?> right = entries(stated);
    Set<String> names = new HashSet<>(held.keySet());
    names.addAll(right.keySet());
    return (double)
            names.stream().filter(name -> !Objects.equals(held.get(name), right.get(name))).count()
        / names.size();
  }

  private Map<String, ?> entries(Store<S> store) {
    return store.entries().orElseThrow();
  }
}
