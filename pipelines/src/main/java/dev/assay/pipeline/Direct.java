package dev.assay.pipeline;

import dev.assay.pipeline.spi.BeamOptions;
import dev.assay.pipeline.spi.Runner;
import dev.assay.pipeline.spi.Venue;
import java.io.IOException;
import java.net.URL;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import org.apache.beam.runners.direct.DirectOptions;
import org.apache.beam.runners.direct.DirectRunner;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.apache.beam.sdk.options.PipelineOptionsRegistrar;

/**
 * Implements {@code --runner direct}, which runs the pipeline in this process on Beam's
 * DirectRunner.
 */
public final class Direct implements Runner {
  private static final List<String> DEFAULTS =
      List.of(
          // The runner's driver spins on any thread that has no work, so steps bring their own.
          "--targetParallelism=1", "--enforceImmutability=false", "--enforceEncodability=false");

  private record DirectVenue(DirectOptions options) implements Venue {
    @Override
    public int crews() {
      return options.getTargetParallelism();
    }
  }

  @Override
  public String name() {
    return "direct";
  }

  @Override
  public Venue prepare(List<String> beam, String out) {
    DirectOptions options =
        beam.isEmpty() ? defaults() : BeamOptions.parse(beam, DEFAULTS, DirectOptions.class);
    if (options.getTargetParallelism() < 1) {
      throw BeamOptions.refusal("targetParallelism must be at least 1");
    }
    options.setRunner(DirectRunner.class);
    return new DirectVenue(options);
  }

  /**
   * On first use, Beam checks every kind of options on the class path against all the others, which
   * takes an eighth of a small run. Only a user's own options need them, so here Beam starts with a
   * class loader that lists none.
   */
  private static DirectOptions defaults() {
    Thread thread = Thread.currentThread();
    ClassLoader usual = thread.getContextClassLoader();
    thread.setContextClassLoader(
        new ClassLoader(usual) {
          @Override
          public Enumeration<URL> getResources(String name) throws IOException {
            return name.endsWith(PipelineOptionsRegistrar.class.getName())
                ? Collections.emptyEnumeration()
                : super.getResources(name);
          }
        });
    try {
      PipelineOptionsFactory.register(DirectOptions.class);
    } finally {
      thread.setContextClassLoader(usual);
    }
    return PipelineOptionsFactory.fromArgs(DEFAULTS.toArray(String[]::new)).as(DirectOptions.class);
  }
}
