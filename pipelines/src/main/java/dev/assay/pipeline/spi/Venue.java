package dev.assay.pipeline.spi;

import dev.assay.problem.Finding;
import dev.assay.provider.Models;
import dev.assay.provider.Sites;
import dev.assay.provider.spi.Site;
import dev.assay.run.Run;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.PipelineResult;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.transforms.SerializableFunction;

/** A runner with its options settled. */
public interface Venue {
  PipelineOptions options();

  /** Into how many crews the lanes are parted: one for each place where work can run at once. */
  int crews();

  /** A distinct key for each crew, such that the runner sends no two to the same place. */
  default List<Integer> keys() {
    return IntStream.range(0, crews()).boxed().toList();
  }

  /** How a worker finds its secrets. The finder enters the job graph, so it must hold none. */
  default SerializableFunction<Run, Site> site() {
    return Sites::of;
  }

  /** What workers would lack for a run, such as a key or a program. */
  default List<Finding> lacks(Run run) {
    return Models.lacks(run.spec(), site().apply(run));
  }

  /** Submits a pipeline, and waits for its end. */
  default PipelineResult.State run(Pipeline pipeline) throws IOException {
    return pipeline.run().waitUntilFinish();
  }
}
