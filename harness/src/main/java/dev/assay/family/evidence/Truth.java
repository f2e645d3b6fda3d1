package dev.assay.family.evidence;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.assay.io.json.Json;
import dev.assay.task.evidence.Assessment;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Holds a case's answer key, which is worked out by applying the domain's rules to each target. It
 * has all that grading needs from the case and its domain.
 *
 * @param planted in a negative control, the healthy target that the alert accuses
 */
public record Truth(
    String verdict, List<Target> targets, List<String> passive, @Nullable String planted) {
  /**
   * What the rules say of a target.
   *
   * @param label absent when it is unadjudicated
   * @param reason the rule's, or why none decides
   * @param searched the collections in which its records were sought
   * @param permits the actions that each label would permit
   */
  public record Target(
      String id,
      @Nullable String kind,
      @Nullable String label,
      @Nullable String rule,
      String reason,
      List<String> searched,
      boolean accused,
      Map<String, List<String>> permits) {
    boolean permits(String given, String action) {
      return permits.getOrDefault(given, List.of()).contains(action);
    }
  }

  public static Truth read(String key) {
    try {
      return Json.read(key.getBytes(UTF_8), Truth.class);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static Truth of(CaseFile file, Domain domain, RecordFinder finder, @Nullable String planted) {
    Function<String, List<List<CaseFile.TargetRecord>>> records = finder.in(file);
    boolean persists =
        file.observations().size() > 1
            && file.targets().stream()
                .anyMatch(id -> records.apply(id).stream().noneMatch(List::isEmpty));
    return new Truth(
        persists ? Assessment.CONFIRMED : Assessment.NOT_CONFIRMED,
        file.targets().stream().map(id -> adjudicate(id, records.apply(id), file, domain)).toList(),
        domain.passive(),
        planted);
  }

  /** The first rule to match must be the same one in every observation. */
  static Target adjudicate(
      String id, List<List<CaseFile.TargetRecord>> records, CaseFile file, Domain domain) {
    List<String> kinds =
        records.stream().flatMap(List::stream).map(CaseFile.TargetRecord::kind).distinct().toList();
    String kind = kinds.size() == 1 ? kinds.get(0) : null;
    List<String> doubts = new ArrayList<>();
    Set<Domain.Rule> matched = new LinkedHashSet<>();
    for (int i = 0; i < records.size(); i++) {
      String where = " in observation " + (i + 1);
      List<CaseFile.TargetRecord> found = records.get(i);
      if (found.size() == 1) {
        CaseFile.TargetRecord seen = found.get(0);
        List<Domain.Rule> rules = requireNonNull(domain.kinds().get(seen.kind())).rules();
        Optional<Domain.Rule> first = seen.firstOf(rules, false);
        // "HELD" for "held", or "3" for 3, must not hand a target to another rule.
        if (!first.equals(seen.firstOf(rules, true))) {
          doubts.add("a value's case, spaces or quotes decide which rule matches" + where);
        } else {
          first.ifPresentOrElse(matched::add, () -> doubts.add("no rule matches" + where));
        }
      } else {
        doubts.add((found.isEmpty() ? "no record" : found.size() + " records") + where);
      }
    }
    if (kinds.size() > 1) {
      doubts.add("its records are of different kinds: " + String.join(", ", kinds));
    } else if (matched.size() > 1) {
      doubts.add(
          "the observations match different rules: "
              + matched.stream().map(Domain.Rule::id).collect(Collectors.joining(", ")));
    }
    Domain.Rule rule = doubts.isEmpty() ? matched.iterator().next() : null;
    Map<String, List<String>> permits = new TreeMap<>();
    domain.permits(kind).forEach((label, actions) -> permits.put(label, List.copyOf(actions)));
    return new Target(
        id,
        kind,
        rule == null ? null : rule.label(),
        rule == null ? null : rule.id(),
        rule == null ? String.join("; ", doubts) : rule.reason(),
        domain.kinds().values().stream().flatMap(each -> each.in().stream()).distinct().toList(),
        file.accuses(id),
        permits);
  }

  List<Target> adjudicated() {
    return targets.stream().filter(target -> target.label() != null).toList();
  }
}
