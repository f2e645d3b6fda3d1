package dev.assay.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** Seconds for a whole process. Its CPU time is user and system, with its children's. */
record Times(double wall, double cpu) {

  /** These times, each also as a multiple of Assay's. */
  String beside(Times assay) {
    return String.format(
        Locale.ROOT,
        "%6.2f s wall (x%.2f), %6.2f s CPU (x%.2f)",
        wall,
        wall / assay.wall,
        cpu,
        cpu / assay.cpu);
  }

  /** The median of each of the two times. */
  static Times median(List<Times> rounds) {
    return new Times(median(rounds, Times::wall), median(rounds, Times::cpu));
  }

  static <T> double median(List<T> rounds, ToDoubleFunction<T> figure) {
    return rounds.stream().mapToDouble(figure).sorted().toArray()[rounds.size() / 2];
  }

  /** On a shared machine this shows whether a difference is larger than the noise. */
  static String roundsLost(List<Times> other, List<Times> assay) {
    return "took more wall time than assay in %d of %d rounds, and more CPU time in %d"
        .formatted(
            slower(other, assay, Times::wall), other.size(), slower(other, assay, Times::cpu));
  }

  private static long slower(List<Times> other, List<Times> assay, ToDoubleFunction<Times> time) {
    return IntStream.range(0, other.size())
        .filter(i -> time.applyAsDouble(other.get(i)) > time.applyAsDouble(assay.get(i)))
        .count();
  }

  static Path workspace() throws IOException {
    return Files.createTempDirectory(
        Files.createDirectories(Path.of("benchmarks/target/runs").toAbsolutePath()), "run");
  }

  /** Java cannot read the CPU time of a process that has ended, and the shell can. */
  static Times of(List<String> command, Path workspace) throws IOException, InterruptedException {
    List<String> timed =
        new ArrayList<>(
            List.of("bash", "-c", "TIMEFORMAT='%R %U %S'; time \"$@\" >log 2>&1", "bash"));
    timed.addAll(command);
    Process shell = new ProcessBuilder(timed).directory(workspace.toFile()).start();
    String[] seconds =
        new String(shell.getErrorStream().readAllBytes(), UTF_8)
            .strip()
            .replace(',', '.')
            .split(" ", -1);
    if (shell.waitFor() != 0) {
      throw new IOException(command + " failed:\n" + Files.readString(workspace.resolve("log")));
    }
    return new Times(
        Double.parseDouble(seconds[0]),
        Double.parseDouble(seconds[1]) + Double.parseDouble(seconds[2]));
  }
}
