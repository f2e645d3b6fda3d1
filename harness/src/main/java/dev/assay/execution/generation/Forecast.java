package dev.assay.execution.generation;

import static java.util.Objects.requireNonNullElse;

import dev.assay.agent.AgentLoop;
import dev.assay.agent.CellSetup;
import dev.assay.agent.Seeds;
import dev.assay.agent.Trigger;
import dev.assay.agent.Watcher;
import dev.assay.agent.memory.Memory;
import dev.assay.call.Answer;
import dev.assay.call.ModelCaller;
import dev.assay.call.Spend;
import dev.assay.execution.generation.Reused.Kind;
import dev.assay.execution.generation.Reused.Work;
import dev.assay.family.key.AnswerKey;
import dev.assay.grader.CommandGrader;
import dev.assay.grader.spi.Referee;
import dev.assay.monitor.Scheduled;
import dev.assay.outcome.Cell;
import dev.assay.outcome.Layout;
import dev.assay.outcome.Trace;
import dev.assay.problem.Code;
import dev.assay.problem.Problem;
import dev.assay.problem.Refusal;
import dev.assay.provider.Models;
import dev.assay.provider.spi.Message;
import dev.assay.provider.spi.Reply;
import dev.assay.provider.spi.Request;
import dev.assay.provider.spi.Terms;
import dev.assay.provider.spi.Usage;
import dev.assay.spi.Inputs;
import dev.assay.study.Spec;
import dev.assay.task.Embedding;
import dev.assay.task.Task;
import dev.assay.trajectory.Call;
import dev.assay.trajectory.Cue;
import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Estimates the calls, tokens and cost of a study on one model, by running its tasks against empty
 * replies. It counts four characters of text as one token.
 *
 * @param mostCalls with every batch of tool calls used; absent when there are no tools
 * @param least with every reply empty
 * @param most with every reply at {@code max_tokens}; absent when that is not set, or the model
 *     reads tools and results, whose size only a run shows
 */
public record Forecast(
    String model,
    boolean simulated,
    long calls,
    @Nullable Long mostCalls,
    Spend least,
    @Nullable Spend most,
    boolean priced) {
  private static final int CHARACTERS_PER_TOKEN = 4;
  private static final int TOKENS_PER_MESSAGE = 4;
  private static final int MOST_LEAKS = 20;
  private static final Seeds SEEDS = new Seeds(0, 0);

  /** Has a monitor that needs a cue act once. */
  private static final Cue CUE = new Cue(1, List.of(1), null);

  /** Running sums for one model. */
  private static final class Sums {
    private long calls;
    private long text;
    private long batches;
    private boolean readsTools;

    /** How many replies of each model its requests hold. */
    private final Map<String, Long> replies = new HashMap<>();

    void add(List<Message> request, String subject, long quoted, long times) {
      calls += times;
      for (Message message : request) {
        text += times * (TOKENS_PER_MESSAGE + message.content().length() / CHARACTERS_PER_TOKEN);
      }
      long own =
          request.stream()
              .filter(
                  message ->
                      message.role() == Message.Role.ASSISTANT
                          || message.content().contains(Memory.HEADING))
              .count();
      if (times > 0) {
        replies.merge(subject, times * (quoted + own), Long::sum);
      }
    }
  }

  /**
   * One for each model and judge, less what is reused. Nothing is called, started or written.
   *
   * @throws Refusal when a leak would stop a trajectory
   */
  public static List<Forecast> of(Spec spec, boolean pilot, Inputs inputs, Reused reused)
      throws IOException {
    SortedMap<String, Sums> sums = new TreeMap<>();
    Function<String, Sums> sum = model -> sums.computeIfAbsent(model, unused -> new Sums());
    TaskSets sets = new TaskSets(spec);
    Set<String> leaks = new LinkedHashSet<>();
    Map<Cell, CellSetup> setups = new TreeMap<>();
    for (Layout.Source source : sets.columns().cells()) {
      setups.put(source.cell(), CellSetup.of(spec, source.cell(), inputs));
    }
    for (int variant = 0; variant < spec.variants().size(); variant++) {
      int wanted = variant;
      Map<Cell, CellSetup> own = new TreeMap<>(setups);
      own.keySet()
          .removeIf(cell -> spec.treatment(cell.arm(), cell.coordinates()).variant() != wanted);
      play(
          new TaskSets(spec.variant(variant)),
          own,
          pilot,
          inputs,
          work -> reused.remaining(work, spec.trials()),
          sum,
          leaks::add);
    }
    String file = inputs.shown(spec.study() + ".yaml");
    Refusal.ifAny(
        leaks.stream()
            .limit(MOST_LEAKS)
            .map(
                leak ->
                    new Problem(
                        file,
                        1,
                        Code.LEAKAGE,
                        leak
                            + " Reword it or, if this arm is meant to be told, give it 'privileged:"
                            + " REASON'."))
            .toList());
    return sums.entrySet().stream()
        .map(model -> of(spec, model.getKey(), model.getValue()))
        .toList();
  }

  private static void play(
      TaskSets sets,
      Map<Cell, CellSetup> setups,
      boolean pilot,
      Inputs inputs,
      ToIntFunction<Work> remaining,
      Function<String, Sums> sum,
      Consumer<String> leaks)
      throws IOException {
    BiConsumer<Kind, Task> playEachCell =
        (kind, task) ->
            setups.forEach(
                (cell, setup) -> {
                  int times = remaining.applyAsInt(new Work(kind, task.info().key(), cell, ""));
                  // A continuation is counted as a whole trajectory, although it copies its start.
                  int tried =
                      setup.trigger().map(Trigger::monitor).orElse(null)
                              instanceof Scheduled.Searched search
                          ? search.tried(task.turns().size()).size()
                          : 0;
                  play(task, cell, setup, times * (1 + tried), sum).ifPresent(leaks);
                  if (kind == Kind.TRAJECTORY) {
                    setup
                        .watchers()
                        .forEach(
                            (name, trigger) -> {
                              ModelCaller counting =
                                  counting(
                                      task,
                                      cell,
                                      setup,
                                      remaining.applyAsInt(
                                          new Work(Kind.WATCHER, task.info().key(), cell, name)),
                                      sum);
                              AgentLoop.play(
                                  setup,
                                  task,
                                  task.fieldsOf(cell.arm()),
                                  counting(task, cell, setup, 0, sum),
                                  SEEDS,
                                  CUE,
                                  new Watcher(trigger, setup, task, counting, SEEDS));
                            });
                  }
                });
    sets.generate(
        pilot,
        inputs,
        (task, key) -> {
          playEachCell.accept(Kind.TRAJECTORY, task);
          sets.graders(task.info().family())
              .referees()
              .forEach(
                  (measure, referee) -> {
                    for (Cell cell : setups.keySet()) {
                      Work work = new Work(Kind.JUDGEMENT, task.info().key(), cell, measure);
                      judge(task, key, cell, referee, remaining.applyAsInt(work), sum);
                    }
                  });
        });
    setups.keySet().removeIf(cell -> !Trigger.isCalibrated(cell.settings(sets.spec())));
    if (!setups.isEmpty()) {
      sets.generate(true, inputs, (task, key) -> playEachCell.accept(Kind.CALIBRATION, task));
    }
  }

  private static void judge(
      Task task, AnswerKey key, Cell cell, Referee referee, int times, Function<String, Sums> sum) {
    for (int turn = 0; turn < key.turns().size(); turn++) {
      String answer = key.turns().get(turn);
      // A scorer uses no tokens.
      if (answer != null && !(referee instanceof CommandGrader.Scorer)) {
        sum.apply(referee.judge())
            .add(
                referee.request(task.turns().subList(0, turn + 1), answer, ""),
                cell.model(),
                1,
                times);
      }
    }
  }

  private static ModelCaller counting(
      Task task, Cell cell, CellSetup setup, int times, Function<String, Sums> sum) {
    return (model, purpose, request) -> {
      sum.apply(model).add(request.messages(), cell.model(), 0, times);
      sum.apply(model).readsTools |= times > 0 && task.setup() != null;
      if (request.toolbox() != null && request.toolbox().callable()) {
        sum.apply(model).batches += (long) times * setup.toolBatches();
      }
      return new Answer(new Reply(standIn(purpose, request), null), null);
    };
  }

  /** Gives the leak that stops it, if one does. */
  private static Optional<String> play(
      Task task, Cell cell, CellSetup setup, int times, Function<String, Sums> sum) {
    return Optional.ofNullable(
            AgentLoop.play(
                    setup,
                    task,
                    task.fieldsOf(cell.arm()),
                    counting(task, cell, setup, times, sum),
                    SEEDS,
                    CUE)
                .error())
        .filter(error -> error.startsWith(Trace.LEAKED))
        .map(
            error ->
                "arm %s, task %s: %s"
                    .formatted(
                        Problem.quote(cell.arm()),
                        Problem.quote(task.info().shown()),
                        error.substring(Trace.LEAKED.length())));
  }

  /** The least reply after which the loop makes the calls that follow a real one. */
  private static String standIn(String purpose, Request request) {
    return switch (purpose) {
      case Call.EMBEDDING ->
          (Embedding.of(new double[] {1}).text() + "\n").repeat(request.messages().size());
      case Call.REFORMULATION -> Long.toString(request.seed());
      default -> "";
    };
  }

  private static Forecast of(Spec spec, String model, Sums sums) {
    Terms terms = Models.terms(spec.callee(model));

    boolean bounded = !sums.readsTools;
    long quoted = 0;
    for (Map.Entry<String, Long> replies : sums.replies.entrySet()) {
      Integer limit = Models.terms(spec.callee(replies.getKey())).maxTokens();
      bounded &= limit != null;
      quoted += replies.getValue() * requireNonNullElse(limit, 0);
    }
    return new Forecast(
        model,
        Models.provider(spec.callee(model)).simulated(),
        sums.calls,
        sums.readsTools ? sums.calls + sums.batches : null,
        Spend.of(new Usage(sums.text, 0), terms.price()),
        bounded && terms.maxTokens() != null
            ? Spend.atMost(
                new Usage(sums.text + quoted, sums.calls * terms.maxTokens()), terms.price())
            : null,
        terms.price() != null);
  }
}
