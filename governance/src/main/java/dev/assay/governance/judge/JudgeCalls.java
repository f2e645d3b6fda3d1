package dev.assay.governance.judge;

import static java.util.Objects.requireNonNullElse;

import dev.assay.call.Answer;
import dev.assay.call.SingleModelClient;
import dev.assay.call.StopFlag;
import dev.assay.grader.RulingReader;
import dev.assay.problem.Code;
import dev.assay.problem.Refusal;
import dev.assay.provider.Sites;
import dev.assay.provider.spi.CallFailure;
import dev.assay.provider.spi.Reply;
import dev.assay.provider.spi.Request;
import dev.assay.run.Parallel;
import dev.assay.workspace.Workspace;
import java.io.IOException;
import java.time.Clock;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.DoubleAdder;

/** Asks the judge each question that has no ruling, and stores each ruling as soon as it comes. */
public final class JudgeCalls implements AutoCloseable {
  /** A judge that fails this often in a row would probably be paid for nothing but failures. */
  private static final int MOST_FAILURES = 20;

  private final RulingReader reader = RulingReader.ofYesOrNo();
  private final ClaimJudge judge;
  private final String identity;
  private final Rulings rulings;
  private final Clock clock;
  private final SingleModelClient client;
  private final Map<String, String> failures = new ConcurrentHashMap<>();
  private final AtomicInteger wanted = new AtomicInteger();
  private final AtomicInteger stored = new AtomicInteger();
  private final AtomicInteger failuresInARow = new AtomicInteger();
  private final DoubleAdder dollars = new DoubleAdder();

  /** Prepares the workspace's judge, which starts only once there is something to ask. */
  public JudgeCalls(Workspace workspace, Clock clock) {
    this.judge =
        ClaimJudge.of(workspace)
            .orElseThrow(
                () ->
                    Refusal.invalid(
                        "assay",
                        1,
                        "--judge needs a judge. Add 'judge' to governance/forbidden-claims.yaml."));
    this.identity = judge.digest();
    this.rulings = Rulings.of(workspace);
    this.clock = clock;
    this.client = new SingleModelClient("judge", judge.model(), Sites.of(judge.folder()), clock);
  }

  /** A review that asks for the rulings that it lacks. */
  public ClaimReview review() {
    return new ClaimReview(identity, rulings, this::ask);
  }

  /** How many rulings were stored so far, and what they cost if that is known. */
  public String progress() {
    return "%d of %d new rulings stored".formatted(stored.get(), wanted.get())
        + (dollars.sum() > 0 ? String.format(Locale.ROOT, ", for $%.4f", dollars.sum()) : "");
  }

  private Map<String, String> ask(List<Question> questions) {
    Map<String, Question> open = new LinkedHashMap<>();
    questions.forEach(question -> open.putIfAbsent(question.digest(identity), question));
    open.keySet().removeIf(key -> rulings.find(key).isPresent() || failures.containsKey(key));
    if (!open.isEmpty()) {
      Refusal.ifAny(
          client.lacks().stream().map(lack -> judge.problem(Code.INVALID, lack)).toList());
    }
    rulings.use(judge, clock.instant());
    wanted.addAndGet(open.size());
    try {
      Parallel.forEach(
          List.copyOf(open.entrySet()),
          judge.model().concurrency(),
          each -> ask(each.getKey(), each.getValue()));
    } catch (StopFlag.Stopped stopped) {
      throw new Refusal(
          judge.problem(
              Code.STOPPED,
              client.stopReason()
                  + " The rulings so far are kept: run 'assay check --judge' again to go on."));
    } catch (IOException e) {
      throw Refusal.io("assay", "call the judge", e);
    }
    return failures;
  }

  private void ask(String digest, Question question) throws IOException {
    String failure;
    try {
      Answer answer =
          client.ask(
              new Request(question.messages(), HexFormat.fromHexDigitsToLong(digest, 0, 12)));
      dollars.add(requireNonNullElse(answer.cost(), 0.0));
      Reply reply = answer.reply();
      OptionalDouble mark = reader.read(reply.content());
      if (reply.receipt() != null && reply.receipt().truncated()) {
        failure = "the reply was cut off. Raise the judge's 'max_tokens'.";
      } else if (mark.isEmpty()) {
        failure =
            "the reply \"%s\" gives no verdict, or two."
                .formatted(ClaimReview.shortened(reply.content()));
      } else {
        rulings.add(digest, question, mark.getAsDouble() == 1, reply.content(), clock.instant());
        stored.incrementAndGet();
        failuresInARow.set(0);
        return;
      }
    } catch (CallFailure failed) {
      failure = String.valueOf(failed.getMessage()).replaceFirst("\\.?$", ".");
    }
    failures.put(digest, failure);
    if (failuresInARow.incrementAndGet() >= MOST_FAILURES) {
      throw client.stop(MOST_FAILURES + " calls in a row gave no ruling. The last: " + failure);
    }
  }

  @Override
  public void close() {
    client.close();
  }
}
