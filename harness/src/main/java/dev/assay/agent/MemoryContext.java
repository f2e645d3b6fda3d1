package dev.assay.agent;

import static java.util.Objects.requireNonNull;

import dev.assay.agent.memory.Budget;
import dev.assay.agent.memory.Control;
import dev.assay.agent.memory.Fact;
import dev.assay.agent.memory.Item;
import dev.assay.agent.memory.Memory;
import dev.assay.agent.memory.Query;
import dev.assay.agent.memory.Threshold;
import dev.assay.io.digest.Draws;
import dev.assay.provider.Tokens;
import dev.assay.provider.spi.Message;
import dev.assay.study.Columns;
import dev.assay.task.Task;
import dev.assay.trajectory.Call;
import dev.assay.trajectory.Measures;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Stream;

/**
 * The context of an arm with memory. It assembles each request from memory, as the arm's {@link
 * Control} directs, and stores a turn that asks no question without calling the model. Each memory
 * item is a message of its own, so that the transcript holds it only once.
 */
final class MemoryContext implements Context {
  private static final int INGESTION_TOKENS = 6;
  private static final Item JUNK = new Item("#?%& ".repeat(80), List.of());

  private final TranscriptRecorder recorder;
  private final Budget budget;
  private final Facts facts;
  private final MemoryWriter writer;
  private final List<Integer> system;
  private final Control control;
  private final boolean probed;
  private final double cue;
  private final Map<String, Integer> stored = new HashMap<>();
  private Memory memory;
  private List<Item> retrieved = List.of();

  /** The task's rules, which are sent by themselves once the first message has left the context. */
  private final String briefing;

  private int firstMessage = -1;
  private int questions;
  private int turn;
  private int thread;

  MemoryContext(
      TranscriptRecorder recorder,
      Spending spending,
      Facts facts,
      CellSetup setup,
      Task task,
      List<Integer> system,
      long seed,
      double cue) {
    this.recorder = recorder;
    this.budget = spending.budget();
    this.facts = facts;
    this.writer = new MemoryWriter(recorder, spending, facts, setup.model());
    this.system = system;
    this.control = setup.control();
    this.probed = setup.probe().isPresent();
    this.cue = cue;
    this.memory = Memory.empty(requireNonNull(control.memory()), seed);
    this.briefing = facts.areListed() ? "" : task.briefing();
    this.questions =
        facts.areListed()
            ? (int) task.notes().stream().filter(each -> each.query() != null).count()
            : task.turns().size();
  }

  @Override
  public Tries plan(int now, String message, String question, Query query) {
    turn = now;
    Control.Plan plan = control.plan(memory.design(), () -> hasGap(query), budget, questions--);
    boolean reformulates =
        control.verifier() != null && control.verifier().reformulate() && plan.depth() > 0;
    return new Tries(
        plan.retries(),
        attempt ->
            prompt(
                message,
                attempt > 0 && reformulates
                    ? writer.reformulated(turn, question, retrieved).orElse(query)
                    : query,
                plan.depth(attempt),
                plan.cap(attempt)));
  }

  private boolean hasGap(Query query) {
    Threshold gap = memory.design().gap();
    double best = query.best(factsOf(memory.working()));
    if (gap.isCalibrated()) {
      recorder.note(Measures.WORKING_COSINE, turn, best);
    }
    return Double.isNaN(best) || best < gap.given(cue);
  }

  @Override
  public Draft aside(int now, String message) {
    turn = now;
    return prompt(message, fact -> 0, 0, memory.design().cap());
  }

  private Draft prompt(String message, Query query, int depth, int cap) {
    Memory.Selection selection = memory.context(query, depth, cap - Tokens.in(message));
    retrieved = selection.retrieved();
    List<Integer> request = positions(selection.items());
    request.add(position(message));
    return new Draft(request, () -> factsOf(selection.items()), ++thread);
  }

  private static Stream<Fact> factsOf(List<Item> items) {
    return items.stream().flatMap(item -> item.facts().stream());
  }

  @Override
  public boolean takeIn(int now, String message, List<Fact> stated) {
    turn = now;
    ingest(new Item(message, stated));
    return true;
  }

  @Override
  public void keep(int now, String purpose, List<Integer> exchange, List<Fact> stated) {
    turn = now;
    firstMessage = firstMessage < 0 ? exchange.get(0) : firstMessage;
    if (!facts.areListed() && purpose.equals(Call.TASK)) {
      ingest(item(exchange, stated));
    } else if (probed || !stated.isEmpty()) {
      // Where a task lists its facts, a question is worth keeping only for a probe's lines.
      become(memory.with(item(exchange, stated)));
    }
  }

  private Item item(List<Integer> exchange, List<Fact> stated) {
    StringJoiner text = new StringJoiner("\n");
    for (Message message : recorder.messages(exchange)) {
      text.add(message.content());
      Stream.ofNullable(message.toolCalls())
          .flatMap(List::stream)
          .forEach(call -> text.add(call.name() + " " + call.arguments()));
    }
    return new Item(text.toString(), stated, exchange);
  }

  private void ingest(Item item) {
    Control.Rollback rollback = control.rollback();
    for (int attempt = 0;
        attempt <= (rollback == null ? 0 : rollback.retries()) && !budget.isSpent();
        attempt++) {
      budget.charge(INGESTION_TOKENS, 0);
      recorder.count(Measures.INGESTION_TOKENS, turn, INGESTION_TOKENS);
      recorder.count(Columns.TOKENS, turn, INGESTION_TOKENS);
      // Each attempt draws afresh, or a rollback would bring its fault back for ever.
      if (control.faults() == 0
          || Draws.of(memory.seed(), "fault", turn + "." + attempt).nextDouble()
              >= control.faults()) {
        become(memory.with(item));
        return;
      }
      recorder.count(Measures.FAULTS, turn, 1);
      // Memory is immutable, so a rollback is to leave it as it was.
      if (rollback == null) {
        become(memory.with(JUNK));
      }
    }
    recorder.count(Measures.LOST, turn, 1);
  }

  private void become(Memory next) {
    memory = writer.compacted(turn, next);
  }

  @Override
  public List<Integer> positions() {
    return positions(memory.held());
  }

  private List<Integer> positions(List<Item> items) {
    List<Integer> positions = new ArrayList<>(system);
    for (Item item : items) {
      if (item.messages().isEmpty()) {
        positions.add(position(item.text()));
      } else {
        positions.addAll(item.messages());
      }
    }
    if (!briefing.isEmpty() && firstMessage >= 0 && !positions.contains(firstMessage)) {
      positions.add(system.size(), position(briefing));
    }
    return positions;
  }

  private int position(String text) {
    return stored.computeIfAbsent(text, key -> recorder.add(Message.Role.USER, text, turn));
  }

  @Override
  public void endSession(int now) {
    turn = now;
    become(memory.cleared());
  }

  @Override
  public void restart(int now, String resume) {
    turn = now;

    become(memory.cleared().with(new Item(resume, facts.in(resume, List.of()))));
  }
}
