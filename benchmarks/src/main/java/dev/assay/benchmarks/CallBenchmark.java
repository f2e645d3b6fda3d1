package dev.assay.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.assay.io.json.Json;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Option;

/** Times whole runs of {@code ./assay} against a loopback server, beside other clients. */
public final class CallBenchmark extends ProcessBenchmark {
  private static final Workload WARM_UP = new Workload(10, 1, 10, 0);
  private static final Map<String, Part> PARTS =
      Map.of(
          "cpu-100",
          new Part(new Workload(100, 30, 64, 0), 3, false),
          "cpu-1000",
          new Part(new Workload(1000, 30, 64, 0), 11, true),
          "rate-64",
          new Part(new Workload(64 * 5, 30, 64, 200), 1, false),
          "rate-256",
          new Part(new Workload(256 * 5, 30, 256, 200), 1, false),
          "refused",
          new Part(new Workload(256 * 2, 20, 256, 200, 32), 1, false),
          "small",
          new Part(WARM_UP, 21, false));

  @Option(
      names = "--inspect",
      paramLabel = "PYTHON",
      description = "Also measures Inspect, with this path to a Python that has it.")
  private @Nullable Path python;

  private CallBenchmark() {}

  private record Part(Workload load, int rounds, boolean withBareClients) {}

  private record Run(Client client, Times times, ChatServer.Seen seen) {}

  public static void main(String[] args) {
    System.exit(new CommandLine(new CallBenchmark()).execute(args));
  }

  @Override
  Set<String> known() {
    return PARTS.keySet();
  }

  @Override
  void measure(String name) throws IOException, InterruptedException {
    Part part = requireNonNull(PARTS.get(name));
    System.out.println(name + ": " + part);
    List<Client> clients = clients(part);
    // An untimed run fills the caches that only a program's first start lacks.
    for (Client client : clients) {
      run(client, WARM_UP);
    }
    // The clients take turns, so that a change in the machine's speed affects them alike.
    List<Run> runs = new ArrayList<>();
    for (int round = 0; round < part.rounds(); round++) {
      for (Client client : clients) {
        runs.add(run(client, part.load()));
      }
    }
    for (Client client : clients) {
      print(part.load(), of(client, runs), of(clients.get(0), runs));
    }
  }

  private List<Client> clients(Part part) {
    List<Client> clients = new ArrayList<>();
    launchers().forEach((name, launcher) -> clients.add(Client.assay(name, launcher)));
    if (python != null) {
      clients.add(Client.inspect(python));
    }
    if (part.withBareClients()) {
      // Each transport runs with and without the optimising compiler, since either may be best.
      for (String transport : List.of("HttpURLConnection", "HttpClient")) {
        clients.addAll(List.of(Client.bare(transport, 1), Client.bare(transport, 4)));
      }
    }
    return clients;
  }

  private static Run run(Client client, Workload load) throws IOException, InterruptedException {
    Path workspace = Times.workspace();
    Process server =
        new ProcessBuilder(Client.java(1, ChatServer.class, load.latencyMillis(), load.capacity()))
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    try (BufferedReader report = server.inputReader(UTF_8)) {
      String url = "http://127.0.0.1:" + report.readLine() + "/v1";
      load.write(workspace, url);
      Times times = Times.of(client.command().prepare(load, workspace, url), workspace);
      server.getOutputStream().close();
      ChatServer.Seen seen =
          Json.read(
              report.lines().collect(Collectors.joining()).getBytes(UTF_8), ChatServer.Seen.class);
      if (seen.calls() != load.calls()) {
        throw new IOException(
            "%s made %d calls, not %d: see %s"
                .formatted(client.name(), seen.calls(), load.calls(), workspace));
      }
      return new Run(client, times, seen);
    } finally {
      server.destroyForcibly();
    }
  }

  private static List<Run> of(Client client, List<Run> runs) {
    return runs.stream().filter(run -> run.client().equals(client)).toList();
  }

  private static List<Times> times(List<Run> runs) {
    return runs.stream().map(Run::times).toList();
  }

  private static void print(Workload load, List<Run> runs, List<Run> assay) {
    Times times = Times.median(times(runs));
    ChatServer.Seen seen = runs.get(0).seen();
    System.out.printf(
        Locale.ROOT,
        "  %-26s %s; %.0f calls per CPU second; %d bytes a call, %d connections%n",
        runs.get(0).client().name(),
        times.beside(Times.median(times(assay))),
        load.calls() / times.cpu(),
        seen.bytes() / seen.calls(),
        seen.connections());
    if (runs.size() > 1 && !runs.equals(assay)) {
      System.out.println("    " + Times.roundsLost(times(runs), times(assay)));
    }
    if (load.latencyMillis() > 0) {
      System.out.printf(
          Locale.ROOT,
          "    share of the ideal rate: %.1f%% at the server, %.1f%% for the whole process%n",
          100 * load.idealSeconds() / Times.median(runs, run -> run.seen().seconds()),
          100 * load.idealSeconds() / times.wall());
    }
  }
}
