package dev.assay.benchmarks;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;

/** Times {@code ./assay view} on a simulated run of 100,000 trajectories, with a heap of 512 MB. */
public final class ViewerBenchmark {
  private static final String TASKS = "/runs/bench/tasks?row=H1";
  private static final List<String> FILTERS =
      List.of(
          "show=disagree",
          "show=below&sort=lowest",
          "show=error",
          "label=difficulty%3Deasy&sort=task",
          "show=above&page=100");

  private final HttpClient client =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private String address = "";

  private ViewerBenchmark() {}

  /** Takes a workspace that an earlier start left, or else makes one and prints its place. */
  public static void main(String[] args) throws IOException, InterruptedException {
    String assay = Path.of("assay").toAbsolutePath().toString();
    Path folder = args.length > 0 ? Path.of(args[0]) : Times.workspace();
    if (args.length == 0) {
      ScaleBenchmark.write(folder, ScaleBenchmark.simulated(folder, 100_000));
      Times.of(List.of(assay, "freeze", Workload.SPEC), folder);
      Times.of(List.of(assay, "run", Workload.SPEC), folder);
      System.out.println("The run is in " + folder);
    }
    new ViewerBenchmark().measure(assay, folder);
  }

  private void measure(String assay, Path folder) throws IOException, InterruptedException {
    ProcessBuilder builder =
        new ProcessBuilder(assay, "view", "runs/bench", "--port", "0").directory(folder.toFile());
    builder.environment().put("ASSAY_JAVA_OPTS", "-Xmx512m");
    long start = System.nanoTime();
    Process viewer = builder.start();
    try {
      address = viewer.inputReader().readLine().replaceFirst("/\\?.*", "");
      get("the first page, from the start", "/runs/bench", start);
      // A browser asks for this next, and the timings below then compete with it.
      CompletableFuture<?> digests =
          client.sendAsync(
              HttpRequest.newBuilder(URI.create(address + "/runs/bench?digests=1")).build(),
              HttpResponse.BodyHandlers.discarding());
      get("the first list of tasks", TASKS, System.nanoTime());
      for (String filter : FILTERS) {
        get("the filter " + filter, TASKS + "&" + filter, System.nanoTime());
      }
      get(
          "the last task's pair",
          "/runs/bench/task?row=H1&family=registers&task=49999",
          System.nanoTime());
      get("the tasks as CSV", "/runs/bench/tasks.csv?row=H1", System.nanoTime());
      digests.join();
      get("a new search's first results", TASKS + "&q=tin_cup", System.nanoTime());
      get("all its results", "/runs/bench/tasks.csv?row=H1&q=tin_cup", System.nanoTime());
      get("a filter on those", TASKS + "&q=tin_cup&show=disagree", System.nanoTime());
    } finally {
      viewer.destroy();
    }
  }

  private void get(String what, String path, long since) throws IOException, InterruptedException {
    HttpResponse<String> page =
        client.send(
            HttpRequest.newBuilder(URI.create(address + path)).build(),
            HttpResponse.BodyHandlers.ofString());
    if (page.statusCode() != 200 || page.body().contains("has no trajectory")) {
      throw new IOException(path + " gave " + page.body());
    }
    System.out.printf(Locale.ROOT, "%7.0f ms  %s%n", (System.nanoTime() - since) / 1e6, what);
  }
}
