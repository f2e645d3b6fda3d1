package dev.assay.family.babi;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.assay.family.corpus.ItemAllocator;
import dev.assay.family.spi.Example;
import dev.assay.family.spi.Generation;
import dev.assay.family.spi.Grade;
import dev.assay.family.spi.TaskSource;
import dev.assay.io.digest.Draws;
import dev.assay.reducer.babi.Grammar;
import dev.assay.reducer.babi.StoryLine;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Builds tasks from the stories in bAbI files, and grades the one-word answers. Its components are
 * the task set's settings, which the family's schema describes.
 */
record BabiSource(
    List<String> files, @Nullable Integer count, int pilot, List<List<Integer>> mixes, Order order)
    implements TaskSource {
  private static final String MISSING = "missing_answer";
  private static final String WRONG = "wrong_answer";
  private static final String MEASURE = "babi_task";
  private static final String LABEL = "mix";
  private static final String BRIEFING =
      """
      You will read short stories, a few sentences at a time, and answer one question on each \
      turn. A heading says when a story begins. The stories are unrelated, even where they use \
      the same names, so answer from the current one alone. Give the place in one word, in this form:
      ANSWER: <place>\
      """;

  enum Order {
    @JsonProperty("shuffled")
    SHUFFLED,
    @JsonProperty("rising")
    RISING,
    @JsonProperty("falling")
    FALLING
  }

  @Override
  public void generate(Generation request, Consumer<Example> tasks) throws IOException {
    List<List<String>> kinds =
        mixes.stream().map(mix -> mix.stream().map(BabiSource::kind).toList()).toList();
    List<List<Story>> groups =
        new ItemAllocator(request.inputs().shown(files.get(0)), count, pilot, kinds)
            .allocate(
                request, StoryReader.read(request.inputs(), files), story -> kind(story.task()));
    for (int i = 0; i < groups.size(); i++) {
      tasks.accept(task(request.seed(), ItemAllocator.id(request, i), groups.get(i)));
    }
  }

  private static String kind(int task) {
    return "stories of bAbI task " + task;
  }

  private Example task(long seed, String id, List<Story> stories) {
    Comparator<Story> sequence =
        switch (order) {
          case SHUFFLED ->
              Comparator.comparingLong(story -> Draws.seed(seed, "order", story.text()));
          case RISING -> Comparator.comparingInt(Story::task);
          case FALLING -> Comparator.comparingInt(Story::task).reversed();
        };
    List<Example.Turn> turns = new ArrayList<>();
    int number = 0;
    for (Story story : stories.stream().sorted(sequence).toList()) {
      String heading = new StoryLine.Begins(++number).text() + "\n";
      for (Story.Step step : story.steps()) {
        turns.add(
            new Example.Turn(
                heading + step.told() + Grammar.ASKING + step.question(),
                story.task() + ":" + step.answer()));
        heading = "";
      }
    }
    String mix =
        stories.stream()
            .map(story -> Integer.toString(story.task()))
            .sorted()
            .collect(Collectors.joining("-"));
    return new Example(id, BRIEFING, List.copyOf(turns), null, Map.of(LABEL, mix));
  }

  /** A key is the bAbI task and the place, such as {@code 2:garden}. */
  @Override
  public Grade grade(String key, String reply) {
    Set<String> errors =
        Grammar.answer(reply)
            .map(given -> given.equals(key.substring(2)) ? Set.<String>of() : Set.of(WRONG))
            .orElse(Set.of(MISSING));
    return new Grade(
        errors.isEmpty() ? 1 : 0, errors, Map.of(MEASURE, Double.valueOf(key.substring(0, 1))));
  }

  @Override
  public List<String> dealsFrom() {
    return files;
  }

  @Override
  public List<String> labels() {
    return List.of(LABEL);
  }

  @Override
  public List<String> errorKinds() {
    return List.of(MISSING, WRONG);
  }

  @Override
  public List<String> measures() {
    return List.of(MEASURE);
  }

  @Override
  public List<String> nonNegativeMeasures() {
    return measures();
  }
}
