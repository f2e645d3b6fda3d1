package dev.assay.governance.citation;

import dev.assay.analysis.row.Field;
import dev.assay.analysis.verdict.Verdict;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Checks that a sentence claims neither more than its cited rows found, nor the opposite. */
final class OverclaimCheck {
  /** Words such as "but", which end the part of a sentence that a hedge applies to. */
  private static final Pattern HEDGE_BOUNDARY =
      Pattern.compile(
          "(?i);|\\b(?:but|so|(?<!not"
              + " )yet|however|nevertheless|nonetheless|therefore|thus|hence)\\b");

  private static final Pattern CONCESSION =
      Pattern.compile("(?i)^((?:although|though|while|despite|even though)\\b[^,]*+),");
  private static final Pattern FELL_SHORT =
      Cues.words(
          "short of|ruled? out|rules out|contradict\\w+|contrary"
              + " to|wrong|false|failed|(?:below|under|less than|smaller than) (?:\\S+"
              + " ){0,3}(?:predicted|threshold|bound)");
  private static final Pattern STATES =
      Cues.words(
          "works?|worked|helped|paid"
              + " off|effective|holds|held|true|wins?|won|superior|benefit|advantage");
  private static final Pattern BORNE_OUT = Cues.words("(?:was|were) (?:observed|found|seen|met)");
  private static final Pattern ASIDE =
      Pattern.compile(
          "(?i) ?\\([^()]*+\\)|,? ?\\b(?:on|over|across|in|with) (?:\\w+ ){0,2}[\\d,]+ (?:[\\w-]+"
              + " ){0,2}?(?:tasks|items|problems|questions|examples)\\b|, (?:with |at )?[np] ?[=<>]"
              + " ?[\\d.]*\\d");

  /** Words of a sentence that is about its figures. */
  private static final Pattern OF_FIGURES =
      Cues.words(
          "difference|changed?|interval|estimate|value|sample|rests|based|versus|vs|minus|slightly|nominally|numerically");

  private static final int LONGEST_LABEL = 3;

  private OverclaimCheck() {}

  static Optional<String> fault(String text, List<CitedRow> rows) {
    Optional<String> fault = VerdictWordingCheck.verdictFault(text, rows);
    boolean mixed =
        VerdictWordingCheck.partial(text, rows) || VerdictWordingCheck.named(text).size() > 1;
    for (CitedRow row : rows) {
      fault = fault.or(() -> VerdictWordingCheck.standingFault(text, row));
      if (!mixed) {
        fault = fault.or(() -> overstated(text, row));
      }
    }
    return mixed ? fault : fault.or(() -> contradicted(text, rows));
  }

  /** Whether the text commits itself, with no word of doubt, supposition or denial. */
  static boolean asserts(String text) {
    return !doubts(text)
        && (!Cues.has(Cues.SUPPOSED, text)
            || (Cues.has(BORNE_OUT, text)
                && !Cues.has(Cues.NEGATION, text)
                && !text.matches("(?i).*\\b(?:whether|if)\\b.*")));
  }

  private static boolean doubts(String text) {
    return text.endsWith("?")
        || Cues.has(Cues.OPEN, text)
        || Cues.has(FELL_SHORT, text)
        || VerdictWordingCheck.named(text).contains(Verdict.REFUTED);
  }

  private static Optional<String> overstated(String text, CitedRow row) {
    if (!row.undecided() && !row.is(Verdict.REFUTED)) {
      return Optional.empty();
    }
    if (row.undecided() && claimsNoEffect(text)) {
      return Optional.of(
          "this sentence says that there is no effect, but %s. Say that the test did not decide."
              .formatted(row.summary()));
    }
    if (!established(text, row)) {
      return Optional.empty();
    }
    return Optional.of(
        "%s does not establish this: %s. Say that it is %s%s."
            .formatted(
                row.line().shown(),
                row.summary(),
                row.verdict().toLowerCase(Locale.ROOT),
                row.figure(Field.CI_LOW).isPresent()
                    ? ", or only report its figures with their interval"
                    : ""));
  }

  private static boolean claimsNoEffect(String text) {
    return parts(text).stream()
        .anyMatch(
            part ->
                Cues.affirmed(Cues.NO_EFFECT, part).isPresent()
                    && !Cues.has(Cues.words("consistent with|compatible with|includes"), part));
  }

  private static boolean established(String text, CitedRow row) {
    if (row.is(Verdict.REFUTED) && agreesWithRefutation(text, row)) {
      return false;
    }
    for (String part : parts(text)) {
      boolean general =
          Cues.affirmed(Cues.GENERAL, part).isPresent()
              && !part.matches(".*[^,] by [-−+]?\\.?\\d.*");
      if (!doubts(part) && (general || Cues.affirmed(Cues.SETTLED, part).isPresent())) {
        return true;
      }
    }
    return asserts(text) && claims(text, FigureReader.read(text), row);
  }

  /** Whether a sentence that commits itself says more than its figures. */
  private static boolean claims(String text, List<Figure> figures, CitedRow row) {
    String bare = withoutAsides(text, figures);
    if (!bare.equals(text) && FigureReader.read(bare).isEmpty() && !Cues.has(OF_FIGURES, bare)) {
      return states(bare, row) || isBareClaim(bare);
    }
    if (figures.stream().anyMatch(figure -> showsUncertainty(figure, row))) {
      return Arrays.stream(text.split("[,;:](?!\\d)"))
          .anyMatch(clause -> Cues.has(STATES, clause) && FigureReader.read(clause).isEmpty());
    }
    return states(text, row) || (figures.isEmpty() && isBareClaim(text));
  }

  private static boolean states(String text, CitedRow row) {
    return Direction.isIn(text) || Cues.has(STATES, text) || restates(text, row);
  }

  private static boolean isBareClaim(String text) {
    return !Cues.has(Cues.POINTER, text) && text.strip().split(" +").length > LONGEST_LABEL;
  }

  /**
   * The sentence without the figures that are only added to it, which leave its claim as it was.
   */
  private static String withoutAsides(String text, List<Figure> figures) {
    return ASIDE
        .matcher(text)
        .replaceAll(
            aside ->
                figures.stream()
                        .anyMatch(
                            figure ->
                                figure.start() >= aside.start() && figure.end() <= aside.end())
                    ? ""
                    : "$0");
  }

  private static boolean showsUncertainty(Figure figure, CitedRow row) {
    return switch (figure.role()) {
      case INTERVAL, HALF_WIDTH, CELL -> true;
      // "At most 9 points" against a predicted gain is held to the interval's end.
      case ESTIMATE ->
          figure.relation() < 0 && row.predicted() > 0 && row.bounds().get(0).signum() >= 0;
      default -> false;
    };
  }

  /** A refuted row may be denied, turned round, or given at the size that it really has. */
  private static boolean agreesWithRefutation(String text, CitedRow row) {
    List<Direction> words = Direction.in(text);
    boolean denied =
        words.stream().allMatch(Direction::namesQuantity) && Cues.has(Cues.NEGATION, text);
    boolean trueToSign =
        row.sign() != 0
            && !words.isEmpty()
            && words.stream().allMatch(word -> word.claims(text, row) == row.sign());
    boolean sized =
        FigureReader.read(text).stream()
            .anyMatch(f -> f.role() == Figure.Role.ESTIMATE || f.role() == Figure.Role.FROM_TO);
    boolean asPredicted = Cues.has(Cues.words("as (?:we )?(?:predicted|expected)"), text);
    return (denied && !restates(text, row, true))
        || (trueToSign
            && !asPredicted
            && (row.sign() != row.predicted() || sized || !asserts(text)));
  }

  private static boolean restates(String text, CitedRow row) {
    return restates(text, row, false) && !Cues.has(Cues.words("tested|compared|see"), text);
  }

  /** Whether the text has most of the statement's words, and both or neither deny. */
  private static boolean restates(String text, CitedRow row, boolean denied) {
    Set<String> stated = stems(row.statement());
    long shared = stems(text).stream().filter(stated::contains).count();
    return !stated.isEmpty()
        && shared * 4 >= stated.size() * 3L
        && (!denied || Cues.has(Cues.NEGATION, row.statement()));
  }

  private static Set<String> stems(String text) {
    return Arrays.stream(text.toLowerCase(Locale.ROOT).split("\\P{L}+"))
        .filter(word -> word.length() > 3)
        .map(word -> word.substring(0, 4))
        .collect(Collectors.toSet());
  }

  /** A sentence whose figures are right can still deny or reverse what every row plainly shows. */
  private static Optional<String> contradicted(String text, List<CitedRow> rows) {
    if (!asserts(text) || !rows.stream().allMatch(row -> opposes(text, row))) {
      return Optional.empty();
    }
    return Optional.of(
        "this sentence goes against the row's sign: %s. Say what the row shows."
            .formatted(rows.get(0).summary()));
  }

  private static boolean opposes(String text, CitedRow row) {
    if (row.sign() == 0 || !row.isChange()) {
      return false;
    }
    List<Direction> words = Direction.in(text);
    List<Integer> claims = words.stream().map(word -> word.claims(text, row)).toList();
    if (claims.isEmpty()) {
      return row.is(Verdict.SUPPORTED)
          && row.predicted() == row.sign()
          && !Cues.has(Cues.NEGATION, row.statement())
          && claimsNoEffect(text);
    }
    // A word that describes an estimate is checked with that figure.
    return claims.stream().allMatch(claim -> claim == -row.sign())
        && FigureReader.read(text).stream()
            .noneMatch(
                f -> f.role() == Figure.Role.ESTIMATE && Direction.of(words, text, f).isPresent());
  }

  private static List<String> parts(String text) {
    return List.of(HEDGE_BOUNDARY.split(CONCESSION.matcher(text).replaceFirst("$1;")));
  }
}
