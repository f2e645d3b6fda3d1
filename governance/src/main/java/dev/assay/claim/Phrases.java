package dev.assay.claim;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Settles the words of one clause whose role depends on the phrase around them. */
final class Phrases {
  private static final int LONGEST = 25;

  private Phrases() {}

  /** The clause less its asides, with concessions and conditions unable to sway its logic. */
  static List<Token> settle(List<Token> clause) {
    List<Token> settled = new ArrayList<>();
    int at = 0;
    while (at < clause.size()) {
      Token token = clause.get(at);
      int end = at + 1;
      if (aside(clause, at)) {
        end = end(clause, at);
      } else if (token.is(Role.CONCEDE)) {
        end = end(clause, at);
        settled.add(token);
        clause.subList(at + 1, end).forEach(inner -> settled.add(inner.only(Role.LIGHT)));
      } else if (token.isAny(Role.IF, Role.WHEN) && !relative(clause, at)) {
        end = end(clause, at);
        settled.add(token);
        clause.subList(at + 1, end).forEach(inner -> settled.add(conditional(inner)));
      } else {
        settled.add(inContext(clause, at));
      }
      at = end;
    }
    return levelled(settled);
  }

  /** "No arm got more than another" says that all got the same. */
  private static List<Token> levelled(List<Token> clause) {
    int than = clause.size() - 1;
    while (than >= 0 && !is(clause, than, Role.THAN)) {
      than--;
    }
    List<Token> standard = clause.subList(than + 1, clause.size());
    boolean peers =
        than > 0
            && standard.stream().anyMatch(t -> t.offers().contains(Template.OTHER))
            && standard.stream()
                .allMatch(
                    t -> t.isAny(Role.ANY, Role.LIGHT) || t.offers().contains(Template.OTHER));
    if (!peers || clause.stream().noneMatch(t -> t.text().equals("no"))) {
      return clause;
    }
    return clause.subList(0, than).stream()
        .filter(t -> !t.text().equals("no"))
        .map(t -> t.isAny(Role.MORE, Role.LESS) ? t.only(Role.SAME) : t)
        .toList();
  }

  private static boolean aside(List<Token> clause, int at) {
    Token token = clause.get(at);
    boolean contrast =
        token.text().equals("not")
            && is(clause, at - 1, Role.COMMA, Role.AND)
            && at + 1 < clause.size()
            && clause.get(at + 1).content()
            && !is(clause, at + 1, Role.REPORT);
    return token.is(Role.ASIDE)
        || (contrast
            && clause.subList(at, end(clause, at)).stream().noneMatch(Token::verbal)
            && (is(clause, end(clause, at), Role.COMMA) || end(clause, at) == clause.size()));
  }

  /** "Where" in "no setting where" opens no condition. */
  private static boolean relative(List<Token> clause, int at) {
    return is(clause, at - 1, Role.SETTING)
        && (is(clause, at - 2, Role.NOT) || is(clause, at - 3, Role.NOT));
  }

  /** A phrase runs to its comma. Lacking one, it runs to the verb that the clause still needs. */
  private static int end(List<Token> clause, int start) {
    int limit = Math.min(clause.size(), start + LONGEST);
    int verb = limit;
    for (int at = limit - 1; at > start; at--) {
      verb = clause.get(at).verbal() ? at : verb;
    }
    for (int at = start + 1; at < limit; at++) {
      if (clause.get(at).is(Role.COMMA)) {
        return at;
      }
    }
    boolean said =
        clause.subList(Math.max(0, start - LONGEST), start).stream().anyMatch(Token::verbal);
    return said || clause.get(start).is(Role.IF) ? limit : verb;
  }

  /** Inside a condition only amounts count, as in "when the chore is harder". */
  private static Token conditional(Token token) {
    Token inner = token.only(Role.WHEN);
    for (Role role :
        List.of(Role.MORE, Role.LESS, Role.LIGHT, Role.NUMBER, Role.WITHOUT, Role.DOUBT)) {
      inner = token.is(role) ? inner.with(role) : inner;
    }
    return token.is(Role.NOT) ? inner.with(Role.WITHOUT) : inner;
  }

  private static Token inContext(List<Token> clause, int at) {
    Token token = clause.get(at);
    if (token.isAny(Role.IF, Role.WHEN)) {
      return token.only(Role.LINK);
    }
    if (repeatsDenial(clause, at)) {
      return token.only(Role.LINK);
    }
    if (token.is(Role.WITHOUT) && at + 1 < clause.size() && clause.get(at + 1).relates()) {
      return token.only(Role.NOT).with(Role.NEVER);
    }
    if (sameFindings(clause, at)) {
      // To get the same results somewhere is for them to hold there.
      return new Token(token.text(), token.roles(), token.concepts(), Set.of("generalise"));
    }
    if (token.is(Role.INVERSE)
        && (detects(clause, at - 1)
            || detects(clause, at + 1)
            || (is(clause, at - 1, Role.OF, Role.MORE, Role.LESS) && detects(clause, at - 2)))) {
      // In "detects failures" the failures are what is found, and no measure of the detector.
      return Token.concept(token.text(), "detect", Role.LIGHT);
    }
    return token;
  }

  /** "Nothing helps, not even an oracle" denies once. */
  private static boolean repeatsDenial(List<Token> clause, int at) {
    return clause.get(at).text().equals("not even")
        && clause.subList(Math.max(0, at - LONGEST), at).stream().anyMatch(t -> t.is(Role.NOT));
  }

  private static boolean sameFindings(List<Token> clause, int at) {
    return clause.get(at).text().equals("same")
        && (names(clause, at + 1, "finding") || names(clause, at + 2, "finding"));
  }

  private static boolean detects(List<Token> clause, int at) {
    return names(clause, at, "detect");
  }

  private static boolean names(List<Token> clause, int at, String concept) {
    return at >= 0 && at < clause.size() && clause.get(at).offers().contains(concept);
  }

  static boolean is(List<Token> clause, int at, Role... any) {
    return at >= 0 && at < clause.size() && clause.get(at).isAny(any);
  }
}
