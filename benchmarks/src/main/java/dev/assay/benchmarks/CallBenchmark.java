package dev.assay.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.assay.json.Json;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Times whole runs of {@code ./assay} against a loopback server, beside bare HTTP clients. Run it
 * from the root of the checkout, with the names of the parts to measure, or none for all.
 */
public final class CallBenchmark {

  private static final Map<String, Workload> PARTS =
      Map.of(
          "cpu", new Workload(1000, 30, 64, 0),
          "rate-64", new Workload(64 * 5, 30, 64, 200),
          "rate-256", new Workload(256 * 5, 30, 256, 200));

  private CallBenchmark() {}

  /** Gives the command to time, in a workspace that holds the study. */
  private interface Client {
    List<String> prepare(Path workspace, String url) throws IOException, InterruptedException;
  }

  public static void main(String[] args) throws IOException, InterruptedException {
    for (String part : Times.parts(args, PARTS.keySet())) {
      Workload load = requireNonNull(PARTS.get(part));
      System.out.println(part + ": " + load);
      measure(
          "assay run",
          load,
          (workspace, url) -> {
            // This also builds Assay, so that the run does not.
            Times.of(List.of(Times.ASSAY, "freeze", Workload.SPEC), workspace);
            return List.of(Times.ASSAY, "run", Workload.SPEC);
          });
      if (part.equals("cpu")) {
        measureBareClients(load);
      }
    }
  }

  /** Each transport with and without the optimising compiler, so that the best is the baseline. */
  private static void measureBareClients(Workload load) throws IOException, InterruptedException {
    for (String transport : List.of("HttpURLConnection", "HttpClient")) {
      for (int tier : List.of(1, 4)) {
        measure(
            transport + ", tier " + tier,
            load,
            (workspace, url) ->
                java(
                    tier,
                    BareClient.class,
                    transport,
                    url,
                    Workload.DATA,
                    load.turns(),
                    load.connections()));
      }
    }
  }

  private static void measure(String name, Workload load, Client client)
      throws IOException, InterruptedException {
    Path workspace = Times.workspace();
    Process server =
        new ProcessBuilder(java(1, ChatServer.class, load.latencyMillis()))
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    try (BufferedReader report = server.inputReader(UTF_8)) {
      String url = "http://127.0.0.1:" + report.readLine() + "/v1";
      load.write(workspace, url);
      Times times = Times.of(client.prepare(workspace, url), workspace);
      server.getOutputStream().close();
      ChatServer.Seen seen =
          Json.read(
              report.lines().collect(Collectors.joining()).getBytes(UTF_8), ChatServer.Seen.class);
      if (seen.calls() != load.calls()) {
        throw new IOException(
            name + " made " + seen.calls() + " calls, not " + load.calls() + ": see " + workspace);
      }
      print(name, load, times, seen);
    } finally {
      server.destroyForcibly();
    }
  }

  private static void print(String name, Workload load, Times times, ChatServer.Seen seen) {
    System.out.printf(
        Locale.ROOT,
        "  %-26s %6.2f s wall %6.2f s CPU %6.0f calls per CPU second; %d bytes a call, %d"
            + " connections%n",
        name,
        times.wall(),
        times.cpu(),
        load.calls() / times.cpu(),
        seen.bytes() / seen.calls(),
        seen.connections());
    if (load.latencyMillis() > 0) {
      System.out.printf(
          Locale.ROOT,
          "  share of the ideal rate: %.1f%% at the server, %.1f%% for the whole process%n",
          100 * load.idealSeconds() / seen.seconds(),
          100 * load.idealSeconds() / times.wall());
    }
  }

  private static List<String> java(int tier, Class<?> main, Object... args) {
    String classPath =
        Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
            .map(entry -> Path.of(entry).toAbsolutePath().toString())
            .collect(Collectors.joining(File.pathSeparator));
    return Stream.concat(
            Stream.of(
                Path.of(System.getProperty("java.home"), "bin", "java"),
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=" + tier,
                "-cp",
                classPath,
                main.getName()),
            Stream.of(args))
        .map(String::valueOf)
        .toList();
  }
}
