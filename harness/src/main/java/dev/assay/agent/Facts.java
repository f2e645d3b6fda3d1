package dev.assay.agent;

import static java.util.Objects.requireNonNull;

import dev.assay.agent.memory.Control;
import dev.assay.agent.memory.Fact;
import dev.assay.agent.memory.Query;
import dev.assay.io.digest.Draws;
import dev.assay.provider.spi.Message;
import dev.assay.reducer.spi.Reducer;
import dev.assay.task.Embedding;
import dev.assay.task.Notes;
import dev.assay.text.Labelled;
import dev.assay.trajectory.Call;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Finds the facts in an episode's texts, and compares them with queries. Facts are those that the
 * task lists or, if it lists none, the statements in its messages. Their vectors come from the
 * arm's embedder, or else are simulated.
 */
final class Facts {
  private static final int MOST_IN_A_CALL = 64;
  private static final int SIMULATED_DIMENSIONS = 256;

  private final TranscriptRecorder recorder;
  private final Spending spending;
  private final Control control;
  private final Reducer<?> reducer;
  private final List<Notes> notes;
  private final Map<String, Embedding> vectors = new HashMap<>();

  /**
   * Texts wait until a cosine is needed, so that one call embeds many, and an arm that needs none
   * pays nothing.
   */
  private final Set<String> waiting = new LinkedHashSet<>();

  private int dimensions;

  Facts(
      TranscriptRecorder recorder,
      Spending spending,
      Control control,
      Reducer<?> reducer,
      List<Notes> notes) {
    this.recorder = recorder;
    this.spending = spending;
    this.control = control;
    this.reducer = reducer;
    this.notes = notes;
  }

  boolean areListed() {
    return !notes.isEmpty();
  }

  /** The facts that a turn's own text states. */
  List<Fact> stated(int turn, String text) {
    if (!areListed() || !control.readsFacts()) {
      return in(text, List.of());
    }
    List<Fact> facts = new ArrayList<>();
    notes.get(turn - 1).facts().forEach(fact -> facts.add(new Fact(fact.text(), fact)));
    return awaited(facts);
  }

  /** The facts in any other text, such as a summary of these earlier ones. */
  List<Fact> in(String text, List<Fact> earlier) {
    if (!control.readsFacts()) {
      return List.of();
    }
    if (!areListed()) {
      return awaited(Fact.cutFrom(text, reducer));
    }
    List<String> words = Labelled.words(text);
    return earlier.stream().filter(fact -> fact.isUsedBy(words)).toList();
  }

  private List<Fact> awaited(List<Fact> facts) {
    if (control.embedder() != null) {
      facts.forEach(fact -> waiting.add(fact.text()));
    }
    return facts;
  }

  Query query(int turn, String text) {
    Embedding generated =
        areListed() && control.embedder() == null ? notes.get(turn - 1).query() : null;
    return generated != null
        ? fact -> requireNonNull(fact.listed()).embedding().cosine(generated)
        : fact -> vector(turn, text).cosine(vector(turn, fact.text()));
  }

  private Embedding vector(int turn, String text) {
    String embedder = control.embedder();
    if (embedder == null) {
      return vectors.computeIfAbsent(text, Facts::simulated);
    }
    if (!vectors.containsKey(text)) {
      waiting.add(text);
      List<String> texts = waiting.stream().filter(each -> !vectors.containsKey(each)).toList();
      waiting.clear();
      for (int from = 0; from < texts.size(); from += MOST_IN_A_CALL) {
        embed(turn, embedder, texts.subList(from, Math.min(texts.size(), from + MOST_IN_A_CALL)));
      }
    }
    return requireNonNull(vectors.get(text));
  }

  private void embed(int turn, String embedder, List<String> texts) {
    List<Integer> request =
        texts.stream().map(text -> recorder.add(Message.Role.USER, text, turn)).toList();
    String reply = recorder.text(spending.ask(turn, Call.EMBEDDING, embedder, request).reply());
    List<Embedding> given;
    try {
      given = reply.lines().map(Embedding::parse).toList();
    } catch (IllegalArgumentException edited) {
      given = List.of();
    }
    dimensions = dimensions > 0 || given.isEmpty() ? dimensions : given.get(0).dimensions();
    if (given.size() != texts.size()
        || given.stream().anyMatch(each -> each.dimensions() != dimensions)) {
      throw new TranscriptRecorder.Ended(
          "embedder: it did not give one vector for each text, all of one length.");
    }
    for (int i = 0; i < texts.size(); i++) {
      vectors.put(texts.get(i), given.get(i));
    }
  }

  /** Counts a text's words, so that texts are near when they share words. */
  private static Embedding simulated(String text) {
    double[] counts = new double[SIMULATED_DIMENSIONS];
    List<String> words = Labelled.words(text);
    for (String word : words.isEmpty() ? List.of(text) : words) {
      counts[Math.floorMod(Draws.seed(0, word), SIMULATED_DIMENSIONS)]++;
    }
    return Embedding.of(counts);
  }
}
