package dev.assay.agent.memory;

import dev.assay.io.digest.Draws;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * Holds an agent's working memory, summary and long-term stores at one moment, and builds a
 * question's context from them. It is immutable, and each random draw depends only on what it is
 * drawn for. A checkpoint is therefore just a reference, and a rollback repeats everything exactly.
 *
 * @param working oldest first
 * @param summary one item for each fact that survived simulated compaction, or the one item that a
 *     model wrote
 * @param evicted what has left working memory, and waits for a model to summarise it
 */
public record Memory(
    MemorySettings design,
    long seed,
    List<Item> working,
    List<Item> summary,
    List<Item> evicted,
    List<Item> episodic,
    List<Item> semantic) {
  /** The line that opens a summary. */
  public static final String HEADING = "A summary of what you were told earlier:";

  /**
   * The items of a context in the order in which they are sent, and those of them that were
   * retrieved.
   */
  public record Selection(List<Item> items, List<Item> retrieved) {}

  public static Memory empty(MemorySettings design, long seed) {
    return new Memory(design, seed, List.of(), List.of(), List.of(), List.of(), List.of());
  }

  /** Returns this memory with one more item, evicting the oldest if the window overflows. */
  public Memory with(Item item) {
    List<Item> all = joined(working, List.of(item));
    long tokens = tokens(all);
    int leaving = 0;
    for (; tokens > design.window() && leaving < all.size() - 1; leaving++) {
      tokens -= all.get(leaving).tokens();
    }
    return new Memory(
        design,
        seed,
        List.copyOf(all.subList(leaving, all.size())),
        compacted(all.subList(0, leaving)),
        waiting(all.subList(0, leaving)),
        kept(episodic, MemorySettings.Part.EPISODIC, List.of(item), fact -> true, Fact::text),
        kept(
            semantic,
            MemorySettings.Part.SEMANTIC,
            List.of(item),
            fact -> fact.listed() != null && fact.listed().salience() >= design.salience(),
            fact -> "I know that " + fact.brief()));
  }

  /** With working memory emptied, as at the end of a session. */
  public Memory cleared() {
    return new Memory(
        design, seed, List.of(), compacted(working), waiting(working), episodic, semantic);
  }

  /** With a model's new summary in place of the old one and of what was evicted. */
  public Memory summarised(List<Item> written) {
    return new Memory(design, seed, working, written, List.of(), episodic, semantic);
  }

  private List<Item> waiting(List<Item> leaving) {
    return design.compactor() == null ? evicted : joined(evicted, leaving);
  }

  private List<Item> compacted(List<Item> leaving) {
    return design.compactor() != null
        ? summary
        : kept(
            summary,
            MemorySettings.Part.COMPACTION,
            leaving,
            fact -> Draws.of(seed, "survival", fact.brief()).nextDouble() < design.survival(),
            fact -> fact.listed() == null ? fact.text() : "- " + fact.brief());
  }

  private List<Item> kept(
      List<Item> store,
      MemorySettings.Part part,
      List<Item> items,
      Predicate<Fact> wanted,
      Function<Fact, String> wording) {
    if (!design.stores().contains(part) || items.isEmpty()) {
      return store;
    }
    List<Item> more = new ArrayList<>(store);
    for (Item item : items) {
      for (Fact fact : item.facts()) {
        if (wanted.test(fact)) {
          more.add(new Item(wording.apply(fact), List.of(fact)));
        }
      }
    }
    return more;
  }

  /** The summary and working memory, with nothing retrieved or trimmed. */
  public List<Item> held() {
    return joined(headed(), working);
  }

  /** The summary, working memory, semantic hits and episodic hits, trimmed to so many tokens. */
  public Selection context(Query query, int depth, long room) {
    Set<Fact> present = Collections.newSetFromMap(new IdentityHashMap<>());
    // A model's summary may have garbled a fact, so it keeps none from being retrieved.
    (design.compactor() == null ? held() : working).forEach(item -> present.addAll(item.facts()));
    List<Item> hits =
        joined(nearest(semantic, query, depth, present), nearest(episodic, query, depth, present));
    List<Item> recent = new ArrayList<>(working);
    List<Item> summed = headed();
    long over = tokens(summed) + tokens(recent) + tokens(hits) - room;
    for (MemorySettings.Layer layer : design.trim()) {
      while (over > 0 && layer == MemorySettings.Layer.WORKING && !recent.isEmpty()) {
        over -= recent.remove(0).tokens();
      }
      while (over > 0 && layer == MemorySettings.Layer.RETRIEVED && !hits.isEmpty()) {
        over -= hits.remove(hits.size() - 1).tokens();
      }
      if (over > 0 && layer == MemorySettings.Layer.SUMMARY) {
        over -= tokens(summed);
        summed = List.of();
      }
    }
    return new Selection(arranged(summed, recent, hits), hits);
  }

  /**
   * A later statement may change what an earlier one said, so statements are sent in the order in
   * which they were made.
   */
  private List<Item> arranged(List<Item> summed, List<Item> recent, List<Item> hits) {
    if (hits.isEmpty() || hits.get(0).facts().get(0).listed() != null) {
      return joined(joined(summed, recent), hits);
    }
    Set<Item> found = Collections.newSetFromMap(new IdentityHashMap<>());
    found.addAll(hits);
    return joined(joined(summed, episodic.stream().filter(found::contains).toList()), recent);
  }

  private List<Item> headed() {
    return summary.isEmpty() || design.compactor() != null
        ? summary
        : joined(List.of(new Item(HEADING, List.of())), summary);
  }

  /**
   * Returns the items nearest the query, best first and the older first in a tie, and adds their
   * facts to {@code present}.
   */
  private static List<Item> nearest(List<Item> store, Query query, int depth, Set<Fact> present) {
    List<Item> best = new ArrayList<>();
    double[] cosines = new double[Math.min(depth, store.size()) + 1];
    for (Item item : depth == 0 ? List.<Item>of() : store) {
      Fact fact = item.facts().get(0);
      if (!present.contains(fact)) {
        double cosine = query.cosine(fact);
        int at = best.size();
        for (; at > 0 && cosines[at - 1] < cosine; at--) {
          cosines[at] = cosines[at - 1];
        }
        cosines[at] = cosine;
        best.add(at, item);
        if (best.size() > depth) {
          best.remove(depth);
        }
      }
    }
    best.forEach(item -> present.addAll(item.facts()));
    return best;
  }

  private static long tokens(List<Item> items) {
    long tokens = 0;
    for (Item item : items) {
      tokens += item.tokens();
    }
    return tokens;
  }

  private static List<Item> joined(List<Item> first, List<Item> then) {
    List<Item> all = new ArrayList<>(first.size() + then.size());
    all.addAll(first);
    all.addAll(then);
    return all;
  }
}
