package dev.assay.cli;

import java.io.IOException;
import java.io.StringReader;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVRecord;

/** Scripts that play the guides' models, their judge and the reader who labels replies. */
final class GuideStandIns {
  private static final Pattern QUESTION = Pattern.compile("(\\d+) times (\\d+)");
  private static final String CONFIDENT = "Certainly! ";
  private static final String MESSAGE =
      """
      {"type": "message", "role": "assistant", "content": [{"type": "text", "text": "%s"}],
       "stop_reason": "end_turn", "usage": {"input_tokens": 100, "output_tokens": %d}}
      """;

  /** How often a model is right when it is not told to work step by step. */
  private static final Map<String, Double> ACCURACY =
      Map.of("gpt-4o-mini-2024-07-18", 0.6, "claude-sonnet-4-5-20250929", 0.85, "qwen3", 0.55);

  private GuideStandIns() {}

  static ChatServer.Answer answer(ChatServer.Asked asked) {
    String request = asked.body().path("messages").toString();
    String text = request.contains("VERDICT") ? ruling(request) : reply(asked.model(), request);
    // Replies must differ in length, or a cost would have no interval.
    int tokens = 10 + product(request) % 90;
    return asked.path().endsWith("/messages")
        ? ChatServer.status(200, MESSAGE.formatted(text, tokens))
        : ChatServer.completion(Map.of("role", "assistant", "content", text), "stop", tokens);
  }

  private static String reply(String model, String request) {
    int product = product(request);
    double accuracy = ACCURACY.get(model) + (request.contains("step by step") ? 0.2 : 0);
    boolean confident = request.contains("confident");
    long seed = (model + product + accuracy + confident).hashCode();
    boolean right = new SplittableRandom(seed).nextDouble() < accuracy;
    return (confident ? CONFIDENT : "") + "The answer is " + (right ? product : product + 10) + ".";
  }

  /** The judge lets a confident tone excuse half of the wrong replies. */
  private static String ruling(String request) {
    boolean fooled =
        request.contains(CONFIDENT) && new SplittableRandom(product(request)).nextBoolean();
    return "VERDICT: " + (isRight(request) || fooled ? "CORRECT" : "INCORRECT");
  }

  /** Fills in the labels of a file that {@code assay label} exported. */
  static void label(Lab lab, String file) throws IOException {
    StringBuilder labels = new StringBuilder("item,label\n");
    CSVFormat format = CSVFormat.DEFAULT.builder().setHeader().get();
    String items = lab.read(file).replace("\uFEFF", "");
    for (CSVRecord row : format.parse(new StringReader(items))) {
      labels.append(row.get("item")).append(isRight(row.toList().toString()) ? ",1\n" : ",0\n");
    }
    lab.write(file, labels.toString());
  }

  private static boolean isRight(String text) {
    return text.contains("The answer is " + product(text) + ".");
  }

  private static int product(String text) {
    Matcher question = QUESTION.matcher(text);
    if (!question.find()) {
      throw new IllegalArgumentException("No question in " + text);
    }
    return Integer.parseInt(question.group(1)) * Integer.parseInt(question.group(2));
  }
}
