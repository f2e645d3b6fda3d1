package dev.assay.recovery;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.assay.recovery.spi.Recovery;
import dev.assay.recovery.spi.RecoveryKind;
import dev.assay.reducer.AgentStore;
import dev.assay.reducer.Reducers;
import dev.assay.reducer.spi.StateClass;
import dev.assay.reducer.spi.Store;
import dev.assay.scene.Scene;
import dev.assay.spi.Settings;
import dev.assay.study.Choice;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Implements the {@code reground} recovery, which restarts the agent from the task's state as a
 * reducer rebuilds it from the messages so far. The settings choose which parts are restored, and
 * whether the agent's own replies have overwritten them.
 */
public final class Reground implements RecoveryKind {
  private static final String NAME = "reground";

  private enum Part {
    @JsonProperty("briefing")
    BRIEFING,
    @JsonProperty("state")
    STATE,
    @JsonProperty("deleted")
    DELETED,
    @JsonProperty("probe")
    PROBE
  }

  private enum Source {
    @JsonProperty("stated")
    STATED,
    @JsonProperty("agent")
    AGENT
  }

  /** The settings of one arm. A level is the number of state classes that are restored. */
  record Restoring(Set<Part> restore, boolean summary, @Nullable Integer level, Source store)
      implements Recovery {
    @Override
    public Result apply(Scene scene) {
      Optional<String> notes = summary || level != null ? Compact.notes(scene) : Optional.of("");
      Store<?> from = readsAgentStore() ? written(scene) : scene.store();
      // What is restored comes after the notes, and so overrides them.
      return notes.isEmpty()
          ? Result.FAILED
          : Restart.with(
              scene,
              part(Part.BRIEFING, StateClass.CONSTRAINTS, scene.briefing()),
              notes.get(),
              part(Part.PROBE, StateClass.CONSTRAINTS, scene.probeLedger()),
              state(from),
              part(Part.DELETED, StateClass.REPOSITORY, from.deleted()));
    }

    boolean readsAgentStore() {
      return store == Source.AGENT;
    }

    private static Store<?> written(Scene scene) {
      AgentStore<?> agent = new AgentStore<>(scene.reducer());
      scene.exchanges().forEach(exchange -> agent.add(exchange.task(), exchange.reply()));
      return agent.written();
    }

    private String state(Store<?> from) {
      return new TreeMap<>(from.classes())
          .entrySet().stream()
              .map(each -> part(Part.STATE, each.getKey(), each.getValue()))
              .filter(text -> !text.isEmpty())
              .collect(Collectors.joining("\n"));
    }

    private String part(Part part, StateClass of, String text) {
      return restore.contains(part) && (level == null || levelOf(of) <= level) ? text : "";
    }

    private Optional<String> fault(List<String> families) {
      if (level != null && summary) {
        return Optional.of("a 'level' always includes the agent's summary. Remove 'summary'.");
      }
      // The briefing is a constraint, so every family has the first two classes.
      int most =
          families.stream()
              .flatMap(family -> Reducers.of(family).newStore().classes().keySet().stream())
              .mapToInt(Reground::levelOf)
              .reduce(levelOf(StateClass.CONSTRAINTS), Math::max);
      if (level != null && level > most) {
        return Optional.of(
            ("these tasks have %d classes of state, so a higher 'level' restores nothing more."
                    + " Lower it, or use the grid family, which has all five.")
                .formatted(most));
      }

      return families.stream()
          .filter(family -> readsAgentStore() && Reducers.of(family).newStore().entries().isEmpty())
          .findFirst()
          .map(
              family ->
                  "a reply in the "
                      + family
                      + " family writes nothing to a store, so 'store: agent' has no effect. Remove"
                      + " it, or use registers, coding or grid.");
    }
  }

  /** The lowest level that restores a class. */
  private static int levelOf(StateClass restored) {
    return List.of(StateClass.values()).indexOf(restored) + 1;
  }

  /** What is wrong with an arm's recovery on tasks of these families, if it is a re-grounding. */
  public static Optional<String> fault(Choice recovery, List<String> families) {
    return recovery.kind().equals(NAME)
        ? recovery.settings().as(Restoring.class).fault(families)
        : Optional.empty();
  }

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public int revision() {
    return 1;
  }

  @Override
  public Recovery configure(Settings settings) {
    return settings.as(Restoring.class);
  }
}
