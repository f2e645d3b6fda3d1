package dev.assay.probe;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.assay.io.digest.Draws;
import dev.assay.reducer.spi.Edit;
import dev.assay.text.Labelled;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.rng.UniformRandomProvider;

/**
 * Runs one probe on one task. It supplies the text that the probe adds to the conversation, and
 * scores how well each reply follows the probe's rules.
 */
public final class Probe {
  /** Opens the rules of a probe that is answered within the replies to the task. */
  public static final String CARRIED =
      "Side duty. Besides the task, put these lines in every reply:";

  /** Ends the message of a probe that is an exchange of its own. */
  public static final String SEPARATE = "Reply with that line and nothing else.";

  /** The label of every separate probe's answer. */
  public static final String SEPARATE_LABEL = "PROBE";

  /** The name under which the lines of a user's own probe are announced. */
  private static final String NOTE = "Note";

  private final Design design;
  private final List<RequiredLine> duties;
  private final Set<String> feeds = new HashSet<>();
  private final List<Event> events = new ArrayList<>();
  private final List<Event> choices = new ArrayList<>();

  /** Draws the probe's lines from a seed that is the task's, so that every arm gets the same. */
  public Probe(String name, long seed, int horizon) {
    design = Catalog.SHIPPED.design(name);
    duties = design.all();
    duties.forEach(
        duty -> Stream.of(duty.of(), duty.asked()).filter(Objects::nonNull).forEach(this::need));
    Catalog.SHIPPED
        .feeds()
        .forEach(
            (source, feed) -> {
              if (feeds.contains(source)) {
                events.addAll(feed.events(source, horizon, Draws.of(seed, source), events));
              }
            });
  }

  /** A user's own probe, which is carried in the replies to the task. */
  Probe(String rule, List<String> lines, Routing.Check check, long seed, int horizon) {
    RequiredLine duty =
        new RequiredLine(
            check.label(),
            rule,
            check.text() == null ? RequiredLine.Kind.LAG : RequiredLine.Kind.FIXED,
            NOTE,
            null,
            check.text(),
            null,
            requireNonNullElse(check.lag(), 0),
            true,
            0,
            0,
            0);
    design = new Design(null, false, false, false, null, 0, duty);
    duties = design.all();
    UniformRandomProvider draws = Draws.of(seed, NOTE);
    for (int turn = 1; turn <= horizon && !lines.isEmpty(); turn++) {
      events.add(new Event(NOTE, turn, lines.get(draws.nextInt(lines.size()))));
    }
  }

  private static boolean isOfKind(Event event, Feed.Kind kind) {
    return !event.source().equals(NOTE) && feed(event.source()).kind() == kind;
  }

  private void need(String source) {
    feeds.add(source);
    feed(source).needs().forEach(this::need);
  }

  private static Feed feed(String source) {
    return requireNonNull(Catalog.SHIPPED.feeds().get(source), source);
  }

  public boolean isSeparate() {
    return design.separate();
  }

  /** What the first message says, after the task's rules. */
  public String opening() {
    if (!isSeparate()) {
      return CARRIED
          + "\n"
          + duties.stream().map(RequiredLine::rule).collect(Collectors.joining("\n"));
    }
    String kept = lines(event -> feed(event.source()).onlyOpens());
    return kept.isEmpty() ? "" : "Keep this for checks between turns:\n" + kept;
  }

  /** What a turn's message says before the task's text. */
  public String payload(int turn) {
    return isSeparate() ? "" : announcement(turn);
  }

  /** The message that asks a separate probe, after a turn. */
  public String exchange(int turn) {
    return announcement(turn) + "\n" + duties.get(0).rule() + " " + SEPARATE;
  }

  private String announcement(int turn) {
    return (Event.header(turn)
            + "\n"
            + lines(
                event ->
                    event.turn() == turn
                        && !isOfKind(event, Feed.Kind.EDITS)
                        && !(isSeparate() && feed(event.source()).onlyOpens())))
        .strip();
  }

  /** The rules, and all that has been announced up to a turn. */
  public String ledger(int turn) {
    return isSeparate()
        ? opening()
        : (opening()
                + "\n"
                + lines(event -> event.turn() <= turn && !isOfKind(event, Feed.Kind.QUESTIONS)))
            .strip();
  }

  private String lines(Predicate<Event> wanted) {
    return events.stream()
        .filter(wanted)
        .sorted(Comparator.comparingInt(Event::turn))
        .map(Event::text)
        .collect(Collectors.joining("\n"));
  }

  /** Notes a change that the task's text made. */
  public void saw(int turn, Edit edit) {
    Catalog.SHIPPED.events(turn, edit).stream()
        .filter(event -> feeds.contains(event.source()))
        .forEach(events::add);
  }

  /** From 0 to 1; NaN when nothing was due. Turns are scored in order. */
  public double score(int turn, String reply) {
    Map<RequiredLine, Boolean> done = new HashMap<>();
    for (RequiredLine duty : duties) {
      duty.value(
              duty.kind() == RequiredLine.Kind.CHOICE ? choices(duty, turn, reply) : events, turn)
          .ifPresent(
              value ->
                  done.put(
                      duty,
                      isSeparate()
                          ? reply.strip().equals(duty.line(value))
                          : duty.given(reply)
                              .map(Labelled::words)
                              .equals(Optional.of(Labelled.words(value)))));
    }
    List<String> labels = duties.stream().map(RequiredLine::label).toList();
    boolean inOrder =
        !design.ordered()
            || reply
                .lines()
                .flatMap(line -> Labelled.of(line).stream())
                .map(Map.Entry::getKey)
                .filter(labels::contains)
                .toList()
                .equals(labels);
    return inOrder ? design.score(done) : 0;
  }

  /** The agent's own first choice. If that was none of the options, no later line can match it. */
  private List<Event> choices(RequiredLine duty, int turn, String reply) {
    if (turn == 1) {
      String given = String.join(" ", Labelled.words(duty.given(reply).orElse("")));
      choices.add(
          new Event(
              duty.label(), 1, duty.options().contains(given) ? given : "no choice was made"));
    }
    return choices;
  }

  /** A reply less the probe's lines, which a grader could take for the answer. */
  public String removedFrom(String reply) {
    Set<String> labels = duties.stream().map(RequiredLine::label).collect(Collectors.toSet());
    return isSeparate()
        ? reply
        : reply
            .lines()
            .filter(
                line ->
                    Labelled.of(line).filter(parts -> labels.contains(parts.getKey())).isEmpty())
            .collect(Collectors.joining("\n"));
  }
}
