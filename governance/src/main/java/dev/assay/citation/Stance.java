package dev.assay.citation;

import dev.assay.row.Field;
import dev.assay.row.Line;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Compares what a sentence makes of its rows with their verdicts and standings. */
final class Stance {
  private static final double RESTATES = 0.6;

  private static final Pattern SUPPORTS =
      words(
          "support(s|ed)?|confirm(s|ed|ing)?|establish(es|ed)?|prove[dns]?|demonstrat(es?|ed)|borne"
              + " out|conclusive(ly)?|definitive(ly)?");
  private static final Pattern SIGNIFICANT = words("significant(ly)?");
  private static final Pattern REFUTES =
      words("refut(es?|ed)|reject(s|ed)?|falsified|disproved|rul(es?|ed) out");
  private static final Pattern UNDECIDED = words("inconclusive|unadjudicated|undecided");
  private static final Pattern NEGATION =
      Pattern.compile(
          "(?i)(\\b(not|no|never|neither|nor|cannot|without|fail\\w* to|rather"
              + " than|whether|if|would)\\b|n't)[^,;:]{0,45}$");
  private static final Pattern DOUBTS =
      words(
          "unclear|uncertain|unknown|unresolved|open|ambiguous|underpowered|may|might|could|possibl[ey]|perhaps|whether|cannot|unable|too"
              + " (few|many|wide|small)|(no|little|insufficient|weak) (\\w+"
              + " )?evidence|(span|includ|contain|cross|straddl|overlap|touch)\\w*"
              + " (zero|0|the)|predicted|hypothesi[sz]ed|expected|tested|(not|n't|fail\\w* to)"
              + " (\\w+ )?(show|shown|find|detect|tell|decide|distinguish\\w*|survive|reach)");
  private static final Pattern DENIES =
      words("not|no|never|n't|fail\\w*|short of|contrary|instead|than the");
  private static final Pattern NO_EFFECT =
      words(
          "no (\\w+ )?(effect|difference|impact|benefit|gain|change|harm|cost)|(not|n't)"
              + " (affect|matter|help|change|differ|improve|hurt|harm|raise|lower)|equivalent|equally|identical|the"
              + " same");
  private static final Pattern EFFECT =
      words(
          "raises|lowers|improves|reduces|increases|decreases|helps|hurts|harms|beats|outperforms|causes|boosts|shrinks|pays|works|matters|exists|exceeds|holds|(is|are)"
              + " (better|worse|more|less|higher|lower|superior|effective)");
  private static final Pattern CHANGE =
      words(
          "raised|rose|lowered|fell|dropped|improved|reduced|increased|decreased|helped|hurt|beat|outperformed|gained|better|worse|higher|lower|fewer|shows?"
              + " that|showed that|(find|found) that");
  private static final Pattern CONFIRMATORY = words("confirmatory");
  private static final Pattern FORESEEN =
      words("pre-?registered|pre-?specified|a priori|in advance");
  private static final Pattern CONFIRMS = words("confirm(s|ed|ing)?");

  private final String text;
  private final List<Line> rows;
  private final FigureCheck figures;
  private final List<String> faults = new ArrayList<>();

  Stance(String text, List<Line> rows, FigureCheck figures) {
    this.text = text;
    this.rows = rows;
    this.figures = figures;
    if (!text.endsWith("?")) {
      verdicts();
      rows.forEach(this::standing);
    }
  }

  List<String> faults() {
    return faults.stream().distinct().toList();
  }

  private void verdicts() {
    fault(affirms(SUPPORTS) && !some("SUPPORTED", "REPORTED"), "calls the hypothesis supported");
    fault(affirms(REFUTES) && !some("REFUTED"), "calls the hypothesis refuted");
    fault(affirms(UNDECIDED) && !some("INCONCLUSIVE", "UNADJUDICATED"), "calls the row undecided");
    fault(
        affirms(SIGNIFICANT)
            && rows.stream().noneMatch(row -> row.get(Field.SIGN).matches("positive|negative")),
        "calls the result significant");
    fault(
        text.matches("(?i).*\\b(not|un) ?supported\\b.*")
            && !some("REFUTED", "INCONCLUSIVE", "UNADJUDICATED"),
        "calls the hypothesis unsupported");
    boolean concedes =
        has(UNDECIDED)
            || has(REFUTES)
            || has(DOUBTS)
            || (has(SUPPORTS) && !affirms(SUPPORTS))
            || (has(SIGNIFICANT) && !affirms(SIGNIFICANT));
    if (faults.isEmpty() && !concedes) {
      rows.forEach(
          row ->
              fault(
                  asserts(row),
                  "presents as established what " + row.shown() + " does not establish"));
    }
  }

  /** Whether a sentence that concedes nothing says more than a row does. */
  private boolean asserts(Line row) {
    boolean claims = affirms(SUPPORTS) || has(EFFECT);
    return switch (row.get(Field.VERDICT)) {
      case "INCONCLUSIVE", "UNADJUDICATED", "PENDING" ->
          claims || has(NO_EFFECT) || (!figures.givesInterval() && (has(CHANGE) || restates(row)));
      case "REFUTED" ->
          !has(DENIES)
              && (affirms(SUPPORTS)
                  || restates(row)
                  || (!figures.givesValue() && (claims || has(CHANGE))));
      default -> false;
    };
  }

  private void standing(Line row) {
    String standing = row.get(Field.STANDING);
    if (standing.equals("confirmatory")) {
      return;
    }
    boolean admitted = text.toLowerCase(Locale.ROOT).contains(standing);
    boolean foreseen = affirms(FORESEEN) && !standing.matches("attested|repeated");
    fault(
        (affirms(CONFIRMATORY) && !(admitted && rows.size() > 1))
            || (!admitted && (foreseen || (affirms(CONFIRMS) && standing.equals("exploratory")))),
        "presents as confirmatory a row that is " + standing);
  }

  /** Whether most of the content words of the registered statement are in the sentence. */
  private boolean restates(Line row) {
    Set<String> statement = stems(row.get(Field.STATEMENT));
    return !statement.isEmpty()
        && statement.stream().filter(stems(text)::contains).count() >= RESTATES * statement.size();
  }

  private static Set<String> stems(String sentence) {
    return Stream.of(sentence.toLowerCase(Locale.ROOT).split("[^\\p{L}\\p{N}]+"))
        .filter(word -> word.length() > 3)
        .map(word -> word.substring(0, 4))
        .collect(Collectors.toSet());
  }

  private boolean affirms(Pattern words) {
    return words
        .matcher(text)
        .results()
        .anyMatch(
            found ->
                !NEGATION
                    .matcher(text.substring(Math.max(0, found.start() - 70), found.start()))
                    .find());
  }

  private boolean has(Pattern words) {
    return words.matcher(text).find();
  }

  private boolean some(String... verdicts) {
    return rows.stream().anyMatch(row -> List.of(verdicts).contains(row.get(Field.VERDICT)));
  }

  private void fault(boolean found, String how) {
    if (found) {
      faults.add(how);
    }
  }

  private static Pattern words(String alternatives) {
    return Pattern.compile("(?i)(?:\\b|(?=n't))(?:" + alternatives + ")\\b");
  }
}
