package dev.assay.pipeline.spi;

import dev.assay.problem.Refusal;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.options.PipelineOptionsFactory;

/** Parses the Beam options that follow {@code --} on the command line. */
public final class BeamOptions {
  private BeamOptions() {}

  /**
   * The user's options, and for each that they leave out, the fallback.
   *
   * @param fallbacks each written as {@code --name=value}
   */
  public static <T extends PipelineOptions> T parse(
      List<String> given, List<String> fallbacks, Class<T> type) {
    if (given.stream().anyMatch(option -> name(option).equals("--runner"))) {
      throw refusal("'--runner' belongs before '--'");
    }
    Set<String> names = given.stream().map(BeamOptions::name).collect(Collectors.toSet());
    // An earlier run in this process may have started Beam without its registered options.
    PipelineOptionsFactory.resetCache();
    try {
      return PipelineOptionsFactory.fromArgs(
              Stream.concat(
                      given.stream(),
                      fallbacks.stream().filter(option -> !names.contains(name(option))))
                  .toArray(String[]::new))
          .as(type);
    } catch (IllegalArgumentException e) {
      throw refusal(String.valueOf(e.getMessage()));
    }
  }

  public static Refusal refusal(String why) {
    return Refusal.invalid("assay", 1, "Beam does not accept the options after '--': " + why);
  }

  private static String name(String option) {
    return option.split("=", 2)[0];
  }
}
