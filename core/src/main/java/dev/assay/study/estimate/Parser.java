package dev.assay.study.estimate;

import static java.util.Objects.requireNonNullElse;

import dev.assay.problem.Problem;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads one estimate by recursive descent. */
final class Parser {
  static final int LONGEST = 2000;
  static final int DEEPEST = 32;
  static final int MOST_OPERATORS = 200;

  private static final Pattern NUMBER =
      Pattern.compile("(?:[0-9]+\\.?[0-9]*|\\.[0-9]+)(?:[eE][+-]?[0-9]+)?");
  private static final Pattern METRIC = Pattern.compile("[A-Za-z][A-Za-z0-9_.-]*");
  private static final Pattern NAME = Pattern.compile("[A-Za-z0-9][A-Za-z0-9_.-]*");
  private static final Pattern VALUE = Pattern.compile("[^,\\]]+");
  private static final Pattern ON = Pattern.compile("on\\s");

  /** A metric may be called median or quantile, so what follows the bracket tells them apart. */
  private static final Pattern MEDIAN =
      Pattern.compile("median\\s*+\\((?=\\s*+[A-Za-z0-9_.-]++\\s*+\\()");

  private static final Pattern QUANTILE = Pattern.compile("quantile\\s*+\\((?=[^,()\\[]*+[,(])");

  private static final String A_TERM = "a term such as accuracy(plain)";

  private final String text;
  private final List<Term> terms = new ArrayList<>();
  private int at;
  private int operators;

  Parser(String text) {
    this.text = text;
  }

  Estimate estimate() throws EstimateException {
    checkLength(text, " characters");
    Node root = sum(0);
    skipSpace();
    if (at < text.length()) {
      throw unexpected("an operator (+ - * /) or the end");
    }
    if (terms.isEmpty()) {
      throw new EstimateException(1, "only numbers", A_TERM);
    }
    // Otherwise an estimate could be accepted whose canonical spelling is not.
    checkLength(root.spelling(), " characters once spaced out");
    return new Estimate(root, terms);
  }

  private static void checkLength(String spelling, String unit) throws EstimateException {
    if (spelling.length() > LONGEST) {
      throw new EstimateException(LONGEST + 1, spelling.length() + unit, "at most " + LONGEST);
    }
  }

  private Node sum(int depth) throws EstimateException {
    Node node = product(depth);
    while (sees('+') || sees('-')) {
      node = new Node.Operation(operator(), node, product(depth));
    }
    return node;
  }

  private Node product(int depth) throws EstimateException {
    Node node = factor(depth);
    while (sees('*') || sees('/')) {
      node = new Node.Operation(operator(), node, factor(depth));
    }
    return node;
  }

  private char operator() throws EstimateException {
    if (++operators > MOST_OPERATORS) {
      throw new EstimateException(at + 1, operators + " operators", "at most " + MOST_OPERATORS);
    }
    return text.charAt(at++);
  }

  private Node factor(int depth) throws EstimateException {
    if (depth > DEEPEST) {
      throw new EstimateException(at, depth + " nested brackets or signs", "at most " + DEEPEST);
    }
    if (accept('-')) {
      return new Node.Negation(factor(depth + 1));
    }
    if (accept('(')) {
      Node inner = sum(depth + 1);
      expect(')', "an operator (+ - * /) or ')'");
      return inner;
    }
    String digits = match(NUMBER);
    return digits != null ? number(digits) : reference();
  }

  private Node number(String digits) throws EstimateException {
    int column = at - digits.length() + 1;
    double value = Double.parseDouble(digits);
    if ((value == 0 && !digits.matches("[0.]+([eE].*)?")) || !Double.isFinite(value)) {
      throw new EstimateException(
          column, Problem.quote(digits), "a finite number of ordinary size");
    }
    BigDecimal decimal = value == 0 ? BigDecimal.ZERO : new BigDecimal(digits);
    return new Node.Constant(decimal.stripTrailingZeros(), value);
  }

  private Node reference() throws EstimateException {
    Double quantile =
        match(MEDIAN) != null ? Double.valueOf(0.5) : match(QUANTILE) != null ? share() : null;
    Term term = term(quantile);
    if (quantile != null) {
      expect(')', "')' after the quantile's one term");
    }
    if (!terms.contains(term)) {
      terms.add(term);
    }
    return new Node.Reference(term, terms.indexOf(term));
  }

  private Double share() throws EstimateException {
    String expected = "a share between 0 and 1, as in quantile(0.95, tokens(plain))";
    String digits = require(NUMBER, expected);
    double share = Double.parseDouble(digits);
    if (share <= 0 || share >= 1) {
      throw new EstimateException(at - digits.length() + 1, Problem.quote(digits), expected);
    }
    expect(',', "',' after the share");
    return share;
  }

  private Term term(@Nullable Double quantile) throws EstimateException {
    String metric = require(METRIC, "a number, '(' or " + A_TERM);
    expect('(', "'(' and an arm after the metric " + Problem.quote(metric));
    String arm = require(NAME, "the name of an arm");
    String signal = null;
    if (match(ON) != null) {
      signal = arm;
      arm = require(NAME, "the name of an arm after 'on'");
    }
    Term term = new Term(metric, signal, arm, selector(), quantile);
    expect(')', "')' after the arm " + Problem.quote(arm));
    return term;
  }

  private SortedMap<String, String> selector() throws EstimateException {
    SortedMap<String, String> selector = new TreeMap<>();
    if (!accept('[')) {
      return selector;
    }
    do {
      String key = require(NAME, "the name of a setting, as in [model=mini]");
      if (selector.containsKey(key)) {
        throw new EstimateException(
            at - key.length() + 1, Problem.quote(key) + " again", "each setting once");
      }
      expect('=', "'=' after the setting " + Problem.quote(key));
      selector.put(key, require(VALUE, "a value for " + Problem.quote(key)).strip());
    } while (accept(','));
    expect(']', "',' or ']'");
    return selector;
  }

  private void skipSpace() {
    while (at < text.length() && Character.isWhitespace(text.charAt(at))) {
      at++;
    }
  }

  private boolean sees(char symbol) {
    skipSpace();
    return at < text.length() && text.charAt(at) == symbol;
  }

  private boolean accept(char symbol) {
    boolean seen = sees(symbol);
    if (seen) {
      at++;
    }
    return seen;
  }

  private void expect(char symbol, String expected) throws EstimateException {
    if (!accept(symbol)) {
      throw unexpected(expected);
    }
  }

  private @Nullable String match(Pattern pattern) {
    skipSpace();
    Matcher matcher = pattern.matcher(text).region(at, text.length());
    if (!matcher.lookingAt()) {
      return null;
    }
    at = matcher.end();
    return matcher.group();
  }

  private String require(Pattern pattern, String expected) throws EstimateException {
    String matched = match(pattern);
    if (matched == null) {
      throw unexpected(expected);
    }
    return matched;
  }

  private EstimateException unexpected(String expected) {
    int column = at + 1;
    if (at == text.length()) {
      return new EstimateException(column, "the end", expected);
    }
    String found =
        requireNonNullElse(match(NAME), Character.toString(text.codePointAt(column - 1)));
    return new EstimateException(column, Problem.quote(found), expected);
  }
}
