package dev.assay.pipeline;

import dev.assay.problem.Refusal;
import java.util.ArrayList;
import java.util.List;
import org.apache.beam.runners.direct.DirectOptions;
import org.apache.beam.runners.direct.DirectRunner;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.options.PipelineOptionsFactory;

/** The DirectRunner's options: the user's, and otherwise those that suit the study. */
final class DirectSetup {
  private DirectSetup() {}

  static PipelineOptions options(List<String> given) {
    int threads = Runtime.getRuntime().availableProcessors();
    List<String> arguments = new ArrayList<>(given);
    for (String fallback :
        List.of(
            "--targetParallelism=" + threads,
            "--enforceImmutability=false",
            "--enforceEncodability=false")) {
      if (given.stream()
          .noneMatch(argument -> argument.split("=")[0].equals(fallback.split("=")[0]))) {
        arguments.add(fallback);
      }
    }
    try {
      DirectOptions options =
          PipelineOptionsFactory.fromArgs(arguments.toArray(String[]::new)).as(DirectOptions.class);
      if (options.getTargetParallelism() < 1) {
        throw new IllegalArgumentException("targetParallelism must be at least 1");
      }
      options.setRunner(DirectRunner.class);
      return options;
    } catch (IllegalArgumentException e) {
      throw Refusal.invalid(
          "assay", 1, "Beam does not accept the options after '--': " + e.getMessage());
    }
  }
}
