package dev.assay.cli;

import dev.assay.provider.spi.Message;
import dev.assay.provider.spi.Reply;
import dev.assay.provider.spi.Request;
import dev.assay.provider.spi.Usage;
import dev.assay.trajectory.Trajectory;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A live study of six questions to a task, on a model that goes wrong once its context holds too
 * many of them.
 */
final class CountingStudy {
  static final int TASKS = 12;
  static final int TURNS = 6;
  static final String SPEC = "specs/s.yaml";

  final Lab lab;

  CountingStudy(Path root, String arms, String... hypotheses) {
    lab =
        new Lab(root)
            .write("data/q.csv", Lab.table("id,word", TASKS, n -> "%d,answer%dxyz".formatted(n, n)))
            .spec(
                """
                format: 1
                study: s
                prereg: ../prereg/s.yaml
                tasks:
                  - {family: dataset, file: ../data/q.csv, id: id, grader: contains, turns: [%s]}
                models: {m: {provider: listening, log: '%s', retries: 0, stateless: true}}
                arms:
                  a: {}
                """
                        .formatted(
                            IntStream.rangeClosed(1, TURNS)
                                .mapToObj(
                                    turn ->
                                        "{input: 'Task {{id}}, question " + turn + ".', key: word}")
                                .collect(Collectors.joining(", ")),
                            root)
                    + arms.indent(2))
            .registers(
                "format: 1\nquestion: Does it help?\nanalysis: {resamples: 200}\nhypotheses:\n"
                    + IntStream.range(0, hypotheses.length)
                        .mapToObj(
                            i ->
                                "  - {id: H%d, statement: It does., varies: [monitor, recovery], estimate: %s}\n"
                                    .formatted(i, hypotheses[i]))
                        .collect(Collectors.joining()));
    ListeningProvider.script(root, CountingStudy::reply);
  }

  static String last(Request request) {
    return request.messages().get(request.messages().size() - 1).content();
  }

  /** Task n gets its first n % 7 questions right, counted from the last reset. */
  static Reply reply(Request request) {
    Matcher task = Pattern.compile("Task (\\d+), question").matcher(last(request));
    if (!task.find()) {
      return new Reply("Notes.", new Usage(50, 5));
    }
    int number = Integer.parseInt(task.group(1));
    long asked =
        request.messages().stream()
            .filter(
                message ->
                    message.role() == Message.Role.USER
                        && !message.content().startsWith("You are taking up"))
            .count();
    return new Reply(
        (asked <= number % 7 ? "answer" + number + "xyz" : "I forget") + " " + request.seed(),
        new Usage(20, 5));
  }

  List<Request> calls() {
    return ListeningProvider.drain(lab.root);
  }

  /** An arm's stored trajectories, by task. */
  Map<String, Trajectory> trajectories(String arm) throws IOException {
    Map<String, Trajectory> found = new TreeMap<>();
    for (String file : LiveStudy.store(lab).list(Trajectory.FOLDER)) {
      Trajectory trajectory = LiveStudy.store(lab).read(file, Trajectory.class);
      if (trajectory.cell().arm().equals(arm)) {
        found.put(trajectory.task(), trajectory);
      }
    }
    return found;
  }

  /** A measure on every turn of an arm. */
  List<String> column(String arm, String measure) {
    List<List<String>> rows =
        lab.read("runs/s/3-scores/turns.csv")
            .lines()
            .map(line -> List.of(line.split(",", -1)))
            .toList();
    return rows.stream()
        .filter(row -> row.get(rows.get(0).indexOf("arm")).equals(arm))
        .map(row -> row.get(rows.get(0).indexOf(measure)))
        .toList();
  }
}
