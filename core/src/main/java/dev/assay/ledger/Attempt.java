package dev.assay.ledger;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Objects;
import java.util.SortedMap;
import java.util.SortedSet;
import org.jspecify.annotations.Nullable;

/**
 * Describes one attempt to run a study, and what the workspace showed when it began. Resuming an
 * attempt, or repeating a deterministic one, counts as the same attempt.
 *
 * @param number from 1; pilots are numbered apart
 * @param origin the attempt whose outcomes this one carries on, as after an amendment; else its own
 *     number
 * @param deterministic whether the lock and inputs alone decide every outcome
 * @param inputs the digest of each file that it read
 * @param setAside for each file or folder of tasks, how many of them only pilots use
 * @param comparisons digests of what it compares, free of names and seeds
 * @param predating for each awaited file that proved older than the freeze, what shows it
 * @param build absent in a pilot, and in a study that does not recur
 */
public record Attempt(
    int number,
    int look,
    boolean pilot,
    int origin,
    boolean deterministic,
    SortedMap<String, String> inputs,
    SortedMap<String, Integer> setAside,
    SortedSet<String> comparisons,
    List<Earlier> earlier,
    SortedMap<String, String> predating,
    @Nullable Safeguards safeguards,
    @Nullable Build build) {

  /**
   * An earlier attempt, in any ledger of the workspace, and the comparisons that the two share.
   *
   * @param pilot whether it was a pilot, on tasks that are no longer set aside
   */
  public record Earlier(String study, int attempt, boolean pilot, SortedSet<String> comparisons) {}

  /** The same attempt, topped up to a later look. */
  public Attempt atLook(int later) {
    return new Attempt(
        number,
        later,
        pilot,
        origin,
        deterministic,
        inputs,
        setAside,
        comparisons,
        earlier,
        predating,
        safeguards,
        build);
  }

  /** Its safeguards, or those that stand for an attempt of release 0.1.0. */
  public Safeguards guards() {
    return requireNonNullElse(safeguards, Safeguards.FIRST_RELEASE);
  }

  /** Whether it began under the stricter rules that came after release 0.1.0. */
  public boolean isStrict() {
    return guards().rules() >= 2;
  }

  /** Whether its results include the mean of each term. */
  public boolean storesMeans() {
    return guards().rules() >= 3;
  }

  /** Whether two attempts of one study rest on the same outcomes, as after an amendment. */
  public boolean sharesOutcomes(Attempt other) {
    return origin == other.origin && Objects.equals(guards().draw(), other.guards().draw());
  }

  /** Whether it ran on this build. Null stands for a study that does not recur. */
  public boolean isOf(@Nullable Build other) {
    return build == null ? other == null : (other != null && build.id().equals(other.id()));
  }

  /** The same attempt, with what the workspace shows to have come before it. */
  public Attempt following(List<Earlier> attempts, SortedMap<String, String> files) {
    return new Attempt(
        number,
        look,
        pilot,
        origin,
        deterministic,
        inputs,
        setAside,
        comparisons,
        attempts,
        files,
        safeguards,
        build);
  }
}
