package dev.assay.agent;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.assay.call.ModelCaller;
import dev.assay.outcome.Trace;
import dev.assay.probe.Probe;
import dev.assay.probe.Routing;
import dev.assay.provider.spi.Message;
import dev.assay.provider.spi.Reply;
import dev.assay.recovery.RegroundMeasures;
import dev.assay.reducer.Reducers;
import dev.assay.reducer.spi.Reducer;
import dev.assay.reducer.spi.Store;
import dev.assay.scene.Exchange;
import dev.assay.scene.Scene;
import dev.assay.signal.spi.Signal;
import dev.assay.task.Task;
import dev.assay.trajectory.Call;
import dev.assay.trajectory.Cue;
import dev.assay.trajectory.Measures;
import dev.assay.trajectory.Transcript;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Runs one task turn by turn with one arm's settings, and returns the transcript. Every arm uses
 * this same loop. It is also the {@link Scene} that monitors and recovery operators see.
 */
public final class AgentLoop implements Scene {

  private final CellSetup setup;
  private final Task task;
  private final Map<String, String> fields;
  private final long seed;
  private final double cue;
  private final TranscriptRecorder recorder;
  private final StatedState<?> shown;
  private final RegroundMeasures regrounding;
  private final List<Exchange> exchanges = new ArrayList<>();

  private final List<Integer> system = new ArrayList<>();
  private final TurnPolicy policy;
  private final Context context;
  private final @Nullable ToolRunner toolRunner;

  private @Nullable Probe probe;
  private String note = "";

  /** The watcher that is taking a reading, while one is. */
  private @Nullable Watcher reading;

  private AgentLoop(
      CellSetup setup,
      Task task,
      Map<String, String> fields,
      ModelCaller caller,
      Seeds seeds,
      double cue) {
    this.setup = setup;
    this.task = task;
    this.fields = fields;
    this.seed = seeds.shared();
    this.cue = cue;
    this.recorder =
        new TranscriptRecorder(
            caller, seeds.own(), !setup.prompts().privileged(), task.turns().size());
    this.shown = new StatedState<>(Reducers.of(setup.familyOf(task)));
    this.regrounding = new RegroundMeasures(setup.recovery(), shown.reducer());
    this.toolRunner =
        task.setup() == null
            ? null
            : new ToolRunner(
                recorder,
                caller,
                requireNonNull(setup.hosts().get(task.info().family())),
                setup.toolBatches());
    this.policy = new TurnPolicy(recorder, setup, task, system, toolRunner, seed, cue);
    this.context = policy.context();
  }

  /**
   * Runs a task. Of the task's fields, the arm sees only those given here.
   *
   * @param cue what the first wave gave for a monitor that needs it
   */
  public static Transcript play(
      CellSetup setup,
      Task task,
      Map<String, String> fields,
      ModelCaller caller,
      Seeds seeds,
      Cue cue) {
    return play(setup, task, fields, caller, seeds, cue, null);
  }

  /** Likewise, and shows a watcher each turn. */
  public static Transcript play(
      CellSetup setup,
      Task task,
      Map<String, String> fields,
      ModelCaller caller,
      Seeds seeds,
      Cue cue,
      @Nullable Watcher watcher) {
    AgentLoop loop = new AgentLoop(setup, task, fields, caller, seeds, cue.value());
    try {
      loop.open();
      Optional<Supervisor> supervisor =
          setup
              .trigger()
              .map(trigger -> new Supervisor(trigger, setup.recovery(), loop, loop.recorder, cue));
      for (int turn = 1; turn <= loop.horizon(); turn++) {
        loop.take(turn);
        if (watcher != null) {
          loop.show(watcher);
        }
        supervisor.filter(each -> !loop.policy.isSpent()).ifPresent(Supervisor::afterTurn);
      }
      return loop.recorder.transcript(null);
    } catch (TranscriptRecorder.Ended ended) {
      return loop.recorder.transcript(ended.getMessage());
    }
  }

  private void show(Watcher watcher) {
    recorder.note(Measures.CONTEXT_TOKENS, turn(), recorder.contextTokens(turn()));

    reading = watcher;
    watcher.afterTurn(this);
    reading = null;
  }

  private void open() {
    if (Double.isNaN(cue)) {
      throw new TranscriptRecorder.Ended(
          setup.trigger().filter(Trigger::isCued).isPresent()
              ? "monitor: the trajectories that it takes its cue from have no outcome."
              : "threshold: no question of the pilot gave a cosine to calibrate it on.");
    }
    Optional<String> leak =
        setup.prompts().privileged()
            ? Optional.empty()
            : setup.prompts().leak(task.fingerprints(), fields);
    if (leak.isPresent()) {
      throw new TranscriptRecorder.Ended(
          Trace.LEAKED + leak.get() + " holds this task's answer key. Nothing was sent.");
    }
    String prompt = setup.prompts().system();
    if (prompt != null) {
      system.add(recorder.add(Message.Role.SYSTEM, prompt, 1));
    }
    if (toolRunner != null) {
      toolRunner.start(requireNonNull(task.setup()));
    }
    probe =
        setup
            .probe()
            .map(
                routing ->
                    routing
                        .own(seed, horizon())
                        .orElseGet(() -> new Probe(design(routing), seed, horizon())))
            .orElse(null);
  }

  private String design(Routing routing) {
    return routing
        .designFor(task.info(), setup.familyOf(task))
        .orElseGet(
            () ->
                routing.choose(
                    paragraphs(task.briefing(), task.turns().get(0)),
                    text ->
                        consult(requireNonNullElse(routing.judge(), setup.model()), "route", text)
                            .content()));
  }

  private void take(int turn) {
    String text = task.turns().get(turn - 1);
    String sent =
        paragraphs(
            turn == 1 ? task.briefing() : "",
            turn == 1 && probe != null ? probe.opening() : "",
            probe == null ? "" : probe.payload(turn),
            setup.prompts().user(text, fields));
    UnaryOperator<String> answerIn = probe == null ? UnaryOperator.identity() : probe::removedFrom;
    TurnPolicy.Result result = policy.take(turn, paragraphs(note, sent), answerIn);
    note = "";
    int position = result.answer();
    String reply = position == Transcript.UNANSWERED ? "" : recorder.text(position);
    String answer = answerIn.apply(reply);
    recorder.answer(
        turn, answer.equals(reply) ? position : recorder.add(Message.Role.ASSISTANT, answer, turn));
    exchanges.add(
        new Exchange(
            text,
            sent,
            answer,
            position != Transcript.UNANSWERED,
            toolRunner == null ? List.of() : toolRunner.uses()));
    regrounding
        .afterTurn(exchanges.get(turn - 1))
        .forEach((measure, value) -> recorder.note(measure, turn, value));
    if (setup.trigger().isPresent()) {
      recorder.note(Measures.CONTEXT_TOKENS, turn, recorder.contextTokens(turn));
    }
    if (probe != null) {
      recorder.note(Measures.PROBE_SCORE, turn, score(probe, turn, result.reply()));
    }
  }

  /** A probe is due only where the model replied. */
  private double score(Probe carried, int turn, int reply) {
    if (carried.isSeparate()) {
      return turn == horizon()
          ? Double.NaN
          : policy
              .say(turn, "probe", carried.exchange(turn))
              .map(said -> carried.score(turn, said))
              .orElse(Double.NaN);
    }
    shown.edits(task.turns().get(turn - 1)).forEach(edit -> carried.saw(turn, edit));
    return reply == Transcript.UNANSWERED ? Double.NaN : carried.score(turn, recorder.text(reply));
  }

  private static String paragraphs(String... parts) {
    String text = "";
    for (String part : parts) {
      text = text.isEmpty() ? part : part.isEmpty() ? text : String.join("\n\n", text, part);
    }
    return text;
  }

  @Override
  public Reply fork(String purpose, String text) {
    return sideCall(context.positions(), setup.model(), purpose, text);
  }

  @Override
  public Reply consult(String judge, String purpose, String text) {
    return sideCall(List.of(), judge, purpose, text);
  }

  private Reply sideCall(List<Integer> before, String model, String purpose, String text) {
    int turn = Math.max(1, turn());
    TranscriptRecorder own = reading == null ? recorder : reading.recorder();
    List<Integer> request =
        new ArrayList<>(reading == null ? before : reading.copy(before, recorder));
    request.add(own.add(Message.Role.USER, text, turn));
    Call call =
        own.ask(
            turn,
            purpose,
            model,
            request,
            own.nextSideThread(),
            toolRunner == null || before.isEmpty() ? null : toolRunner.display());
    if (reading == null) {
      policy.charge(call);
    }
    return own.reply(call);
  }

  @Override
  public void restart(String resume) {
    context.restart(turn(), resume);
    regrounding.restarted(resume);
  }

  @Override
  public void remind(String text) {
    note = text;
  }

  @Override
  public List<Exchange> exchanges() {
    return Collections.unmodifiableList(exchanges);
  }

  @Override
  public int horizon() {
    return task.turns().size();
  }

  @Override
  public String briefing() {
    return task.briefing();
  }

  @Override
  public List<Message> context() {
    return recorder.messages(context.positions());
  }

  @Override
  public Reducer<?> reducer() {
    return shown.reducer();
  }

  @Override
  public Store<?> store() {
    return shown.after(exchanges);
  }

  @Override
  public String probeLedger() {
    return probe == null ? "" : probe.ledger(turn());
  }

  @Override
  public double measure(String name) {
    return recorder.measure(name, turn());
  }

  @Override
  public double cue() {
    return cue;
  }

  @Override
  public long seed() {
    return seed;
  }

  @Override
  public Signal signal(String name) {
    return setup.signals().apply(name);
  }
}
