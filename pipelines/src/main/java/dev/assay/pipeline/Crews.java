package dev.assay.pipeline;

import dev.assay.lane.Crew;
import dev.assay.outcome.Layout;
import dev.assay.provider.spi.Site;
import dev.assay.run.Run;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import org.apache.beam.sdk.transforms.SerializableFunction;
import org.apache.beam.sdk.values.PCollection;

/** Spreads work over a run's crews: one for each place where work can run at once. */
final class Crews implements Serializable {
  private static final long serialVersionUID = 1L;
  private final int count;
  private final SerializableFunction<Run, Site> site;

  /** One crew's share of some batches. */
  @FunctionalInterface
  interface Work extends Serializable {
    void run(Run run, Crew crew, List<Integer> batches) throws IOException;
  }

  Crews(int count, SerializableFunction<Run, Site> site) {
    this.count = count;
    this.site = site;
  }

  /** A step that shares numbers out among the crews' workers. */
  Step forEach(Run run, Step.Each each) {
    return Step.forEach(run, count, each);
  }

  int count() {
    return count;
  }

  /** Has every crew do its share, and then emits the number of every batch. */
  PCollection<Integer> apply(String name, Run run, PCollection<Integer> batches, Work work) {
    return batches
        .apply(
            name,
            Step.routed(
                run,
                batch -> Step.upTo(count),
                (crew, numbers) -> {
                  work.run(run, new Crew(crew, count, site.apply(run)), numbers);
                  return List.of(crew);
                }))
        .apply(
            name + "Done", Step.afterAll(run, () -> Step.upTo(Layout.read(run.store()).batches())));
  }
}
