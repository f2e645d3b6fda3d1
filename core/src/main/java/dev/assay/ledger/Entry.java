package dev.assay.ledger;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.assay.problem.Finding;
import java.time.Instant;
import java.util.List;
import java.util.SortedSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One line of a ledger.
 *
 * @param seed on the freeze of a spec with {@code seed: timestamp}, the number that its token gave
 * @param commitment the live outcomes that existed when a run started or stopped, or the baseline's
 *     when a recurring study's run finished
 * @param content what an attempt asked, recorded once when it first starts
 * @param previous the digest of the line that came last before it; absent on the first
 * @param merges the digests of the last lines of other branches, if git has merged any since
 * @param sha256 over every other field
 */
public record Entry(
    Event event,
    String time,
    String lockSha256,
    @Nullable Attempt attempt,
    @Nullable Result result,
    @Nullable Long seed,
    @Nullable Commitment commitment,
    @Nullable Content content,
    @Nullable String previous,
    @Nullable List<String> merges,
    String sha256) {

  /** What happened. */
  public enum Event {
    @JsonProperty("freeze")
    FREEZE,
    @JsonProperty("amend")
    AMEND,
    /** A pilot started or resumed. */
    @JsonProperty("pilot")
    PILOT,
    /** An attempt started or resumed. */
    @JsonProperty("attempt")
    ATTEMPT,
    /** The start on the line before stopped with no reply from any model. */
    @JsonProperty("void")
    VOID,
    /** A live run stopped after some model had replied. */
    @JsonProperty("stop")
    STOP,
    @JsonProperty("finish")
    FINISH
  }

  /**
   * What a run left behind.
   *
   * @param trajectoriesSha256 over the lines of SHA256SUMS for {@code 2-arms/}, less its
   *     hypotheses.csv
   * @param stagesSha256 the same digest, for all five stages
   * @param hypotheses the whole of hypotheses.csv, so that it survives without the run folder
   * @param labelsSha256 of the file of reference labels, if the verdicts rest on one
   * @param means the whole of means.csv, if the run has one
   */
  public record Result(
      String trajectoriesSha256,
      String stagesSha256,
      String hypotheses,
      List<Finding> findings,
      @Nullable String labelsSha256,
      @Nullable String means) {}

  /**
   * Fixes which live outcomes existed at one moment.
   *
   * @param sha256 the digest of a list of their files, which the run folder keeps
   * @param complete whether no call was in flight, so that nothing can have been added since
   */
  public record Commitment(String sha256, boolean complete) {}

  /**
   * Digests by which a later attempt knows this one, whatever its names, ids and file bytes.
   *
   * @param treatments what each arm does on each model
   * @param tasks for each task set from a file, the short digests of its tasks, joined
   * @param files the lines of each recorded file, in any order
   */
  public record Content(
      SortedSet<String> treatments, List<String> tasks, SortedSet<String> files) {}

  /** An event of a run, before a ledger gives it a time and a place. */
  public static Entry of(Event event, String lockSha256, Attempt attempt) {
    return new Entry(event, "", lockSha256, attempt, null, null, null, null, null, null, "");
  }

  /** Likewise, a freeze or an amendment. */
  public static Entry ofVersion(Event event, String lockSha256, @Nullable Long seed) {
    return new Entry(event, "", lockSha256, null, null, seed, null, null, null, null, "");
  }

  public Entry with(Result finished) {
    return new Entry(
        event,
        time,
        lockSha256,
        attempt,
        finished,
        seed,
        commitment,
        content,
        previous,
        merges,
        sha256);
  }

  public Entry with(@Nullable Commitment existing, @Nullable Content asked) {
    return new Entry(
        event, time, lockSha256, attempt, result, seed, existing, asked, previous, merges, sha256);
  }

  Entry placed(String at, @Nullable String after, List<String> others, String digest) {
    return new Entry(
        event,
        at,
        lockSha256,
        attempt,
        result,
        seed,
        commitment,
        content,
        after,
        others.isEmpty() ? null : others,
        digest);
  }

  /** The digests of the lines that it follows. */
  Stream<String> parents() {
    return Stream.concat(
        Stream.ofNullable(previous), Stream.ofNullable(merges).flatMap(List::stream));
  }

  public Instant instant() {
    return Instant.parse(time);
  }

  /** Whether it concerns a pilot, or a real run, as asked. */
  public boolean isRun(boolean pilot) {
    return attempt != null && attempt.pilot() == pilot;
  }

  /** Whether it concerns a run on this build, or on none if that is null. */
  public boolean isOf(@Nullable Build build) {
    return attempt != null && attempt.isOf(build);
  }
}
