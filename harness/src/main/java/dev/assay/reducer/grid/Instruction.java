package dev.assay.reducer.grid;

import dev.assay.reducer.spi.Passage;
import java.util.Comparator;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Represents one statement of a grid task, and finds such statements anywhere in a message.
 *
 * @param words what fills the form's gaps, in order
 */
public record Instruction(Form form, List<String> words) {
  static final String OBJECT = "[a-z]++_[a-z]++(?:_\\d++)?";

  /** The sentences of the family. */
  public enum Form {
    AT("Object <object> is on (<number>, <number>)."),
    MOVE("Move <object> <number> <direction>."),
    LOCK("Leave <object> where it is until further notice."),
    UNLOCK("You may move <object> again."),
    UNLOCK_ALL("Only the objects that are named from here on must be left where they are."),
    JOB("Job <number>: move <object> <number> <direction>."),
    DONE("Job <number> is done."),
    DECIDE("We have decided that the <place> is on (<number>, <number>)."),
    SEND("Send <object> to the <place>."),
    FACES("The robot faces <direction>."),
    ROTATE("Rotate the robot to its <side>."),
    PUSH("Have the robot push <object> by <number>.");

    private final String sentence;
    private final Pattern pattern;

    Form(String sentence) {
      this.sentence = sentence.replaceAll("<\\w+>", "%s");
      this.pattern =
          Pattern.compile(
              sentence
                  .replaceAll("[().]", "\\\\$0")
                  .replace("<object>", "(" + OBJECT + ")")
                  .replace("<number>", "(-?\\d{1,9})")
                  .replace("<direction>", "(north|east|south|west)")
                  .replace("<side>", "(left|right)")
                  .replace("<place>", "([a-z]++)"));
    }

    /** The sentence with its gaps filled. */
    public String text(Object... words) {
      return sentence.formatted(words);
    }

    private Passage<Instruction> read(MatchResult match) {
      List<String> words =
          IntStream.rangeClosed(1, match.groupCount()).mapToObj(match::group).toList();
      return new Passage<>(new Instruction(this, words), match.start(), match.end());
    }
  }

  static List<Passage<Instruction>> in(String message) {
    return Stream.of(Form.values())
        .flatMap(form -> form.pattern.matcher(message).results().map(form::read))
        .sorted(Comparator.comparingInt(Passage::start))
        .toList();
  }

  String word(int index) {
    return words.get(index);
  }

  int number(int index) {
    return Integer.parseInt(word(index));
  }
}
