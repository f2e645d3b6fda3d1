package dev.assay.benchmarks;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.assay.io.file.TextFiles;
import dev.assay.run.LocalStore;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine;

/**
 * Times whole runs of {@code ./assay} with a heap of 1 GB, each beside one of a tenth of its size;
 * and the shipped memory study. It prints the medians of several rounds.
 */
public final class ScaleBenchmark extends ProcessBenchmark {
  private static final String HEAD = "format: 1\nstudy: bench\nprereg: ../prereg/bench.yaml\n";
  private static final String MEMORY = "memory";
  private static final int TURNS = 50;
  private static final int ROUNDS = 5;
  private static final Map<String, Part> PARTS =
      Map.of(
          "small", new Part("tasks", List.of(10), (folder, size) -> simulated(folder, 2 * size)),
          "simulated",
              new Part("trajectories", List.of(10_000, 100_000), ScaleBenchmark::simulated),
          "recorded", new Part("turns", List.of(1_000_000, 10_000_000), ScaleBenchmark::recorded));

  private ScaleBenchmark() {}

  private record Part(String unit, List<Integer> sizes, Study study) {}

  /** Writes any data, and gives the rest of the spec. */
  private interface Study {
    String write(Path folder, int size) throws IOException;
  }

  /** Writes a whole study. */
  private interface Setup {
    void write(Path folder) throws IOException;
  }

  public static void main(String[] args) {
    System.exit(new CommandLine(new ScaleBenchmark()).execute(args));
  }

  @Override
  Set<String> known() {
    return Stream.concat(PARTS.keySet().stream(), Stream.of(MEMORY)).collect(Collectors.toSet());
  }

  @Override
  void measure(String name) throws IOException, InterruptedException {
    if (name.equals(MEMORY)) {
      compare(
          "the shipped memory study",
          "",
          folder -> {
            TextFiles.replace(
                folder.resolve(Workload.SPEC), Files.readString(Path.of("specs/memory.yaml")));
            TextFiles.replace(
                folder.resolve("prereg/memory.yaml"),
                Files.readString(Path.of("prereg/memory.yaml")));
          });
      return;
    }
    Part part = requireNonNull(PARTS.get(name));
    for (int size : part.sizes()) {
      compare(
          String.format(Locale.ROOT, "%s, %,d %s", name, size, part.unit()),
          "-Xmx1g",
          folder -> write(folder, part.study().write(folder, size)));
    }
  }

  /** Writes a study with one hypothesis, given the rest of its spec. */
  static void write(Path folder, String spec) {
    TextFiles.replace(folder.resolve(Workload.SPEC), HEAD + spec);
    TextFiles.replace(
        folder.resolve("prereg/bench.yaml"),
        """
        format: 1
        question: How does a run's time grow?
        hypotheses:
          - {id: H1, statement: The arms agree., estimate: accuracy(b) - accuracy(a), predict: {between: [-0.1, 0.1]}}
        """);
  }

  private void compare(String name, String heap, Setup setup)
      throws IOException, InterruptedException {
    System.out.println(name);
    String options =
        "ASSAY_JAVA_OPTS=" + heap + " " + requireNonNullElse(System.getenv("ASSAY_JAVA_OPTS"), "");
    Map<String, List<Times>> measured = new LinkedHashMap<>();
    // The versions take turns, so that a change in the machine's speed affects them alike.
    for (int round = 0; round < ROUNDS; round++) {
      for (Map.Entry<String, String> launcher : launchers().entrySet()) {
        Path folder = Times.workspace();
        setup.write(folder);
        Times.of(List.of("env", options, launcher.getValue(), "freeze", Workload.SPEC), folder);
        measured
            .computeIfAbsent(launcher.getKey(), key -> new ArrayList<>())
            .add(
                Times.of(
                    List.of("env", options, launcher.getValue(), "run", Workload.SPEC), folder));
        LocalStore files = new LocalStore(folder);
        files.delete(files.list(""));
      }
    }
    List<Times> assay = measured.values().iterator().next();
    measured.forEach(
        (version, rounds) -> {
          System.out.printf(
              "  %-8s %s%n", version, Times.median(rounds).beside(Times.median(assay)));
          if (!rounds.equals(assay)) {
            System.out.println("    " + Times.roundsLost(rounds, assay));
          }
        });
  }

  static String simulated(Path folder, int trajectories) {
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
