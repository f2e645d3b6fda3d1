package dev.assay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Holds the calibrated preset to a real model's recorded errors, and the manual to both. */
@Tag("slow")
class SimulatedCalibrationTest {
  private static final String CALIBRATED = "preset: calibrated";
  private static final String EARLIER = "recall: 1, middle: 0.9, half_length: 8000";

  @TempDir static Path folder;
  private static Lab lab;

  /** A task is written as its turns, with 1 for a right one and 0 for a wrong one. */
  private record Figure(String name, String format, ToDoubleFunction<List<String>> of) {}

  private static final List<Figure> FIGURES =
      List.of(
          new Figure(
              "Median turn of the first error", "%.1f", SimulatedCalibrationTest::medianFirstError),
          new Figure(
              "Tasks with an error by turn 3",
              "%.2f",
              tasks -> share(tasks, task -> task.substring(0, 3).contains("0"))),
          new Figure(
              "Tasks with any error", "%.2f", tasks -> share(tasks, task -> task.contains("0"))),
          new Figure(
              "Accuracy",
              "%.3f",
              tasks ->
                  tasks.stream()
                      .mapToDouble(task -> 1 - errors(List.of(task), 1, 99))
                      .average()
                      .orElseThrow()),
          new Figure("Errors after a wrong turn", "%.2f", tasks -> errorsAfter(tasks, '0')),
          new Figure("Errors after a right turn", "%.2f", tasks -> errorsAfter(tasks, '1')),
          new Figure("Errors in turns 1 to 10", "%.2f", tasks -> errors(tasks, 1, 10)),
          new Figure("Errors in turns 11 to 20", "%.2f", tasks -> errors(tasks, 11, 20)),
          new Figure("Errors from turn 21", "%.2f", tasks -> errors(tasks, 21, 99)));

  @BeforeAll
  static void run() throws IOException {
    lab =
        SharedStudiesTest.copy(folder)
            .registers(Lab.prereg("model"))
            .spec(
                """
                format: 1
                study: s
                prereg: ../prereg/s.yaml
                tasks:
                  - {family: coding, count: 2000}
                  - {family: registers, count: 2000}
                models:
                  earlier: {provider: simulated, %s}
                  calibrated: {provider: simulated, %s}
                arms:
                  a: {model: earlier}
                  b: {model: calibrated}
                """
                    .formatted(EARLIER, CALIBRATED))
            .frozen();
    lab.on("run").passes();
  }

  @Test
  void thePresetIsCloseToTheDataThatItWasFittedToAndTheEarlierSettingsAreNot() throws IOException {
    List<String> recorded = tasks("data/factorial.csv", "coding", "A_no_reset");

    assertThat(misses(recorded, simulated("coding", "b"))).isEmpty();
    assertThat(misses(recorded, simulated("coding", "a"))).hasSameSizeAs(FIGURES);
  }

  @ParameterizedTest
  @CsvSource({"factorial,coding", "regrounding,coding", "regrounding,registers"})
  void theManualGivesTheRecordedAndSimulatedFigures(String file, String family) throws IOException {
    List<String> recorded = tasks("data/" + file + ".csv", family, "A_no_reset");
    List<String> earlier = simulated(family, "a");
    List<String> calibrated = simulated(family, "b");

    String table =
        FIGURES.stream()
            .map(
                figure ->
                    String.format(
                        Locale.ROOT,
                        "| %s | # ± # | # | # |".replace("#", figure.format),
                        figure.name,
                        figure.of.applyAsDouble(recorded),
                        standardError(figure, recorded),
                        figure.of.applyAsDouble(earlier),
                        figure.of.applyAsDouble(calibrated)))
            .collect(Collectors.joining("\n"));

    assertThat(
            Files.readString(
                Path.of(System.getProperty("assay.root"), "docs/reference/simulation.md")))
        .contains(table);
  }

  /** The figures that are more than two standard errors from the recorded ones. */
  private static List<String> misses(List<String> recorded, List<String> simulated) {
    return FIGURES.stream()
        .filter(
            figure ->
                Math.abs(figure.of.applyAsDouble(simulated) - figure.of.applyAsDouble(recorded))
                    > 2 * standardError(figure, recorded))
        .map(Figure::name)
        .toList();
  }

  private static double standardError(Figure figure, List<String> tasks) {
    Random random = new Random(1);
    double[] resampled =
        IntStream.range(0, 1000)
            .mapToDouble(
                i ->
                    figure.of.applyAsDouble(
                        tasks.stream()
                            .map(task -> tasks.get(random.nextInt(tasks.size())))
                            .toList()))
            .toArray();
    double mean = DoubleStream.of(resampled).average().orElseThrow();
    return Math.sqrt(
        DoubleStream.of(resampled)
            .map(value -> (value - mean) * (value - mean))
            .average()
            .orElseThrow());
  }

  private static List<String> simulated(String family, String arm) {
    return tasks("runs/s/3-scores/turns.csv", family, arm);
  }

  /** Both tables list each task's turns in order, and quote nothing. */
  private static List<String> tasks(String file, String family, String arm) {
    String table = lab.read(file);
    List<String> header = List.of(table.lines().findFirst().orElseThrow().split(","));
    Map<String, String> tasks = new TreeMap<>();
    table
        .lines()
        .map(line -> line.split(",", -1))
        .filter(
            row ->
                row[header.indexOf("family")].equals(family)
                    && row[header.indexOf("arm")].equals(arm))
        .forEach(
            row ->
                tasks.merge(
                    row[header.indexOf("task")], row[header.indexOf("correct")], String::concat));
    assertThat(tasks).isNotEmpty();
    return List.copyOf(tasks.values());
  }

  private static double medianFirstError(List<String> tasks) {
    int[] first =
        tasks.stream()
            .mapToInt(task -> task.indexOf('0') + 1)
            .filter(turn -> turn > 0)
            .sorted()
            .toArray();
    return (first[(first.length - 1) / 2] + first[first.length / 2]) / 2.0;
  }

  private static double errors(List<String> tasks, int from, int to) {
    return share(
        tasks.stream()
            .flatMap(task -> task.chars().skip(from - 1).limit(to - from + 1).boxed())
            .toList(),
        turn -> turn == '0');
  }

  private static double errorsAfter(List<String> tasks, char before) {
    return share(
        tasks.stream()
            .flatMap(
                task ->
                    IntStream.range(1, task.length())
                        .filter(i -> task.charAt(i - 1) == before)
                        .mapToObj(task::charAt))
            .toList(),
        turn -> turn == '0');
  }

  private static <T> double share(List<T> all, Predicate<T> counted) {
    return (double) all.stream().filter(counted).count() / all.size();
  }
}
