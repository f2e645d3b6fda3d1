package dev.assay.benchmarks;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.assay.file.TextFiles;
import dev.assay.run.LocalStore;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Times whole runs of {@code ./assay} with a heap of 1 GB, each beside one of a tenth of its size;
 * and the shipped memory study. Run it from the root of the checkout, with the names of the parts
 * to measure, or none for all.
 */
public final class ScaleBenchmark {
  private static final String HEAD = "format: 1\nstudy: bench\nprereg: ../prereg/bench.yaml\n";
  private static final String MEMORY = "memory";
  private static final int TURNS = 50;
  private static final Map<String, Part> PARTS =
      Map.of(
          "small",
              new Part(
                  "tasks",
                  List.of(10, 10, 10, 10, 10),
                  (folder, size) -> simulated(folder, 2 * size)),
          "simulated",
              new Part("trajectories", List.of(10_000, 100_000), ScaleBenchmark::simulated),
          "recorded", new Part("turns", List.of(1_000_000, 10_000_000), ScaleBenchmark::recorded));

  private ScaleBenchmark() {}

  private record Part(String unit, List<Integer> sizes, Study study) {}

  /** Writes any data, and gives the rest of the spec. */
  private interface Study {
    String write(Path folder, int size) throws IOException;
  }

  public static void main(String[] args) throws IOException, InterruptedException {
    for (String name :
        Times.parts(
            args,
            Stream.concat(PARTS.keySet().stream(), Stream.of(MEMORY))
                .collect(Collectors.toSet()))) {
      if (name.equals(MEMORY)) {
        Path folder = Times.workspace();
        TextFiles.replace(
            folder.resolve(Workload.SPEC), Files.readString(Path.of("specs/memory.yaml")));
        TextFiles.replace(
            folder.resolve("prereg/memory.yaml"), Files.readString(Path.of("prereg/memory.yaml")));
        measure("the shipped memory study", folder, "");
        continue;
      }
      Part part = requireNonNull(PARTS.get(name));
      for (int size : part.sizes()) {
        Path folder = Times.workspace();
        TextFiles.replace(folder.resolve(Workload.SPEC), HEAD + part.study().write(folder, size));
        TextFiles.replace(
            folder.resolve("prereg/bench.yaml"),
            """
            format: 1
            question: How does a run's time grow?
            hypotheses:
              - {id: H1, statement: The arms agree., estimate: accuracy(b) - accuracy(a), predict: {between: [-0.1, 0.1]}}
            """);
        measure(
            String.format(Locale.ROOT, "%s, %,d %s", name, size, part.unit()), folder, "-Xmx1g");
      }
    }
  }

  private static void measure(String name, Path folder, String heap)
      throws IOException, InterruptedException {
    String options =
        "ASSAY_JAVA_OPTS=" + heap + " " + requireNonNullElse(System.getenv("ASSAY_JAVA_OPTS"), "");
    Times.of(List.of("env", options, Times.ASSAY, "freeze", Workload.SPEC), folder);
    Times times = Times.of(List.of("env", options, Times.ASSAY, "run", Workload.SPEC), folder);
    System.out.printf(
        Locale.ROOT, "%s: %.2f s wall, %.2f s CPU%n", name, times.wall(), times.cpu());
    LocalStore files = new LocalStore(folder);
    files.delete(files.list(""));
  }

  private static String simulated(Path folder, int trajectories) {
    return """
    tasks: [{family: registers, count: %d, turns: 10}]
    models: {sim: {provider: simulated}}
    arms: {a: {}, b: {}}
    """
        .formatted(trajectories / 2);
  }

  private static String recorded(Path folder, int turns) throws IOException {
    SplittableRandom random = new SplittableRandom(1);
    try (Writer out = Files.newBufferedWriter(folder.resolve("turns.csv"))) {
      out.write("task,arm,turn,correct\n");
      for (int row = 0; row < turns; row++) {
        int trajectory = row / TURNS;
        out.write(
            "task-"
                + trajectory / 2
                + (trajectory % 2 == 0 ? ",a," : ",b,")
                + (row % TURNS + 1)
                + ","
                + random.nextInt(2)
                + "\n");
      }
    }
    return "recorded: [{file: ../turns.csv}]\narms: {a: {}, b: {}}\n";
  }
}
