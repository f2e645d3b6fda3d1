package dev.assay.execution.grading;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.assay.call.Answer;
import dev.assay.call.ModelCaller;
import dev.assay.execution.arms.Job;
import dev.assay.execution.arms.Replay;
import dev.assay.family.key.AnswerKey;
import dev.assay.family.spi.Grade;
import dev.assay.grader.CommandGrader;
import dev.assay.grader.spi.Referee;
import dev.assay.io.digest.Draws;
import dev.assay.io.digest.Sha256;
import dev.assay.io.json.Json;
import dev.assay.problem.Code;
import dev.assay.problem.Problem;
import dev.assay.problem.Refusal;
import dev.assay.provider.spi.CallFailure;
import dev.assay.provider.spi.Message;
import dev.assay.provider.spi.Request;
import dev.assay.run.RunStore;
import dev.assay.run.Stage;
import dev.assay.study.Columns;
import dev.assay.task.Task;
import dev.assay.text.Alternatives;
import dev.assay.trajectory.Call;
import dev.assay.trajectory.Identities;
import dev.assay.trajectory.Trajectory;
import dev.assay.trajectory.Transcript;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * Builds the request to a judge or scorer for each graded turn of one trajectory, and reads the
 * stored replies as grades.
 */
final class JudgeRequests {
  static final String PURPOSE = "grade";
  private final Referee referee;
  private final Trajectory subject;
  private final SortedMap<Integer, List<Message>> requests = new TreeMap<>();
  private final String identity;

  JudgeRequests(
      String measure,
      Referee referee,
      Identities identities,
      Task task,
      AnswerKey key,
      Trajectory subject) {
    this.referee = referee;
    this.subject = subject;
    for (int turn = 1; turn <= key.turns().size(); turn++) {
      String answer = key.turns().get(turn - 1);
      if (answer != null) {
        List<String> shown = task.turns().subList(0, turn);
        String reply = subject.transcript().answer(turn);
        requests.put(
            turn,
            referee instanceof CommandGrader.Scorer scorer
                ? scorer.request(shown, answer, reply, requireNonNull(key.fields()))
                : referee.request(
                    shown, String.join("\n\nor\n\n", Alternatives.of(answer)), reply));
      }
    }
    List<Object> parts =
        new ArrayList<>(List.of(subject.identity(), identities.ofJudge(referee.judge()), requests));
    if (!measure.equals(Columns.CORRECT)) {
      // Two scores may make the same requests, and each has a judgement of its own.
      parts.add(measure);
    }
    this.identity = Sha256.of(Json.bytes(parts));
  }

  Job job() {
    return new Job(
        identity,
        Stage.ARMS.file("judgements/" + identity.substring(0, 2) + "/" + identity + ".json"),
        this::askJudge);
  }

  private Trajectory askJudge(ModelCaller caller) {
    List<Message> messages = new ArrayList<>();
    List<Call> calls = new ArrayList<>();
    String error = null;
    try {
      for (Map.Entry<Integer, List<Message>> request : requests.entrySet()) {
        int from = messages.size();
        messages.addAll(request.getValue());
        Answer answer =
            caller.ask(
                referee.judge(),
                PURPOSE,
                new Request(request.getValue(), Draws.seed(request.getKey(), identity)));
        calls.add(
            Call.of(
                request.getKey(),
                PURPOSE,
                referee.judge(),
                IntStream.range(from, messages.size()).boxed().toList(),
                messages.size(),
                answer));
        messages.add(new Message(Message.Role.ASSISTANT, answer.reply().content()));
      }
    } catch (CallFailure failure) {
      error = Trajectory.FAILED + failure.getMessage();
    }
    return new Trajectory(
        identity,
        subject.task(),
        subject.cell(),
        subject.trial(),
        subject.position(),
        new Transcript(messages, calls, List.of(), new TreeMap<>(), error, null),
        null,
        null);
  }

  /** Reads the judge's stored conversation, and refuses it unless it matches these requests. */
  Trajectory stored(RunStore store) throws IOException {
    Job job = job();
    Trajectory stored = store.read(job.file(), Trajectory.class);
    Optional<String> fault = Replay.fault(stored, job);
    if (fault.isPresent()) {
      throw new Refusal(
          new Problem(
              store.shown(job.file()),
              1,
              Code.TAMPERED,
              "this judgement " + fault.get() + ". Restore the file."));
    }
    return stored;
  }

  /** The grade of each turn, or empty if any ruling is lacking, cut off or unreadable. */
  Optional<Map<Integer, Grade>> marks(Transcript judgement) {
    Map<Integer, Grade> marks = new HashMap<>();
    for (Call call : judgement.calls()) {
      if (!call.isTruncated()) {
        String ruling = judgement.messages().get(call.reply()).content();
        Map<String, Double> further =
            referee instanceof CommandGrader.Scorer scorer ? scorer.scores(ruling) : Map.of();
        referee
            .score(ruling)
            .ifPresent(mark -> marks.put(call.turn(), new Grade(mark, Set.of(), further)));
      }
    }
    return marks.size() == requests.size() ? Optional.of(marks) : Optional.empty();
  }

  /** Why a judgement gives no marks. */
  String error(Transcript judgement) {
    return (referee instanceof CommandGrader.Scorer ? "scorer: " : "judge: ")
        + requireNonNullElse(
            judgement.error(), "its reply gives no verdict, or two, or was cut off.");
  }
}
