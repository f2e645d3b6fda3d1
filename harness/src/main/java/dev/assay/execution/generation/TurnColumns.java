package dev.assay.execution.generation;

import dev.assay.family.spi.TaskSource;
import dev.assay.outcome.Cell;
import dev.assay.outcome.Layout;
import dev.assay.outcome.MeasureRanges;
import dev.assay.provider.Models;
import dev.assay.provider.command.CommandProvider;
import dev.assay.provider.spi.Provider;
import dev.assay.study.Columns;
import dev.assay.study.Spec;
import dev.assay.study.Treatment;
import dev.assay.trajectory.CallTotal;
import dev.assay.trajectory.Measures;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Names the measures in a study's table of turns, and says what range each has and which cells have
 * it.
 */
public final class TurnColumns {
  private final Spec spec;
  private final Collection<TaskSource> sources;
  private final Collection<SetGraders> graders;

  /** The measures that exist only when a study reads them. */
  private final Set<String> further;

  TurnColumns(
      Spec spec,
      Collection<TaskSource> sources,
      Collection<SetGraders> graders,
      Set<String> further) {
    this.spec = spec;
    this.sources = sources;
    this.graders = graders;
    this.further = further;
  }

  /** The measures that come from {@code scores} and from scorers. */
  public Set<String> scores() {
    return graders.stream()
        .flatMap(set -> set.measures().stream())
        .collect(Collectors.toCollection(TreeSet::new));
  }

  List<String> measures() {
    return Stream.concat(fixedMeasures().stream(), callMeasures().stream()).toList();
  }

  /** The measures that the study reads from its calls: cost, latency and an agent's own. */
  public List<String> callMeasures() {
    return spec.subjects().stream().flatMap(this::callMeasures).distinct().sorted().toList();
  }

  private Stream<String> callMeasures(String name) {
    Provider provider = Models.provider(spec.callee(name));
    return further.stream()
        .filter(
            measure ->
                (!provider.simulated()
                        || CallTotal.of(measure).filter(CallTotal::countsTokens).isPresent())
                    && !fixedMeasures().contains(measure))
        .filter(measure -> sources.stream().noneMatch(set -> set.labels().contains(measure)))
        .filter(
            measure -> CallTotal.of(measure).isPresent() || provider instanceof CommandProvider);
  }

  private List<String> fixedMeasures() {
    return Stream.of(Measures.of(spec).stream(), familyMeasures(), scores().stream())
        .flatMap(names -> names)
        .toList();
  }

  Stream<String> familyMeasures() {
    return sources.stream()
        .flatMap(source -> Stream.concat(source.errorKinds().stream(), source.measures().stream()))
        .distinct()
        .sorted();
  }

  /** Where task sets share the name of a measure, the wider range holds. */
  MeasureRanges ranges() {
    Set<String> unknown = new HashSet<>(List.of(Measures.PROBE_SCORE, Measures.MONITOR_SCORE));
    Set<String> counts = new TreeSet<>(Measures.of(spec));
    Measures.ofWatchers(spec.allSettings()).stream()
        .filter(name -> name.endsWith(Measures.SCORE))
        .forEach(unknown::add);
    Measures.ofWatchers(spec.allSettings()).stream()
        .filter(name -> name.endsWith(Measures.FIRED))
        .forEach(counts::remove);
    counts.removeAll(Measures.FLAGS);
    counts.remove(Columns.CORRECT);
    counts.remove(Measures.STORE_ERRORS);
    counts.add(Columns.TURN);
    callMeasures().forEach(name -> (CallTotal.of(name).isPresent() ? counts : unknown).add(name));
    for (TaskSource source : sources) {
      for (String name : source.measures()) {
        if (!source.nonNegativeMeasures().contains(name)) {
          unknown.add(name);
        } else if (!source.measuresUpToOne().contains(name)) {
          counts.add(name);
        }
      }
    }
    graders.forEach(set -> unknown.addAll(set.reported()));
    counts.removeAll(unknown);
    return new MeasureRanges(
        measures().stream()
            .filter(name -> !counts.contains(name) && !unknown.contains(name))
            .toList(),
        List.copyOf(counts));
  }

  List<Layout.Source> cells() {
    List<Layout.Source> cells = new ArrayList<>();
    for (Treatment treatment : spec.treatments()) {
      Set<String> others = new HashSet<>(Measures.ofWatchers(spec.allSettings()));
      Measures.ofWatchers(Stream.of(treatment.settings())).forEach(others::remove);
      for (String model : spec.modelsOf(treatment.arm())) {
        Layout.Evidence evidence =
            Models.provider(spec.callee(model)).simulated()
                ? Layout.Evidence.SIMULATED
                : Layout.Evidence.LIVE;
        cells.add(
            new Layout.Source(
                Cell.of(treatment.arm(), model).at(treatment.at()),
                evidence,
                Stream.of(
                        fixedMeasures().stream(),
                        callMeasures(model),
                        Stream.of(Columns.REPLY_TEXT, Columns.TOOL_NAMES))
                    .flatMap(names -> names)
                    .filter(name -> !others.contains(name))
                    .collect(Collectors.toCollection(TreeSet::new)),
                new TreeSet<>()));
      }
    }
    return cells;
  }
}
