package dev.assay.family.dataset;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.assay.family.spi.Example;
import dev.assay.family.spi.FieldUse;
import dev.assay.family.spi.Generation;
import dev.assay.family.spi.Grade;
import dev.assay.family.spi.TaskSource;
import dev.assay.grader.Graders;
import dev.assay.grader.spi.Marker;
import dev.assay.grader.spi.Marking;
import dev.assay.grader.spi.Referee;
import dev.assay.problem.Refusal;
import dev.assay.spi.Inputs;
import dev.assay.table.Row;
import dev.assay.table.Table;
import dev.assay.text.Alternatives;
import dev.assay.text.Template;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Streams a dataset's rows as tasks, and grades replies with the dataset's grader. Every row is
 * checked, whether the pilot's tasks or the real run's are asked for.
 */
record DatasetSource(Dataset dataset, Marking marking) implements TaskSource {
  @Override
  public void generate(Generation request, Consumer<Example> tasks) throws IOException {
    if (request.pilot() && dataset.pilot() == 0) {
      return;
    }
    Predicate<String> wanted =
        dataset.pilot() == 0 && dataset.count() == null ? id -> true : wanted(request);
    read(
        request.inputs(),
        example -> {
          if (wanted.test(example.id())) {
            tasks.accept(example);
          }
        });
  }

  /** Reads the file once, to find the ids of the tasks that are asked for. */
  private Predicate<String> wanted(Generation request) throws IOException {
    int count = requireNonNullElse(dataset.count(), 0);
    RowSample sample = new RowSample(request.seed(), dataset.pilot(), count);
    read(request.inputs(), example -> sample.add(example.id()));
    long left = sample.rows() - dataset.pilot();
    if (left < Math.max(1, count)) {
      throw Refusal.invalid(
          request.inputs().shown(dataset.file()),
          1,
          left <= 0
              ? "the file has %s rows, and 'pilot: %s' leaves none for the real run. Lower it."
                  .formatted(sample.rows(), dataset.pilot())
              : "the file has %s rows for the real run, which is fewer than 'count: %s'. Lower it."
                  .formatted(left, count));
    }
    Set<String> setAside = sample.pilotIds();
    return request.pilot() || count == 0
        ? id -> setAside.contains(id) == request.pilot()
        : sample.drawnIds()::contains;
  }

  private void read(Inputs inputs, Consumer<Example> tasks) throws IOException {
    String name = inputs.shown(dataset.file());
    RowProblems faults = new RowProblems(name);
    RowReader reader = new RowReader(dataset, templates(inputs), marking, faults);
    long position = 0;
    try (Table table =
        Table.open(inputs.content(dataset.file()), name, reader.saved(), dataset.rows())) {
      for (Row row = table.next(); row != null; row = table.next()) {
        faults.startRow(row.line(), ++position);
        reader.read(row, position).ifPresent(tasks);
      }
    } catch (Refusal unreadable) {
      throw new Refusal(
          Stream.concat(faults.problems().stream(), unreadable.problems().stream()).toList());
    }
    if (position == 0) {
      throw Refusal.invalid(name, 1, "the file has no rows. Add one for each task.");
    }
    Refusal.ifAny(faults.problems());
  }

  private List<Template> templates(Inputs inputs) throws IOException {
    List<Template> templates = new ArrayList<>();
    for (Dataset.Step step : dataset.steps()) {
      templates.add(new Template(step.input().read(inputs)));
    }
    return templates;
  }

  /** The key of a multiple-choice row is a letter, which the file may hold as a position. */
  @Override
  public List<String> otherKeyForms(Example example, int turn) {
    Dataset.KeyField source = dataset.steps().get(turn).key();
    String letters = example.turns().get(turn).key();
    if (dataset.choices() == null || source == null || letters == null) {
      return List.of();
    }
    return Stream.concat(
            Stream.of(source.field()),
            Alternatives.of(letters).stream().map(letter -> Choices.FIELD + "." + letter))
        .map(field -> requireNonNull(example.fields().text(field)))
        .toList();
  }

  @Override
  public List<FieldUse> fieldUses(Inputs inputs) throws IOException {
    List<FieldUse> uses = new ArrayList<>();
    for (Template template : templates(inputs)) {
      Dataset.KeyField key = dataset.steps().get(uses.size()).key();
      String turn = dataset.turns() == null ? "" : "/turns/" + uses.size();
      uses.add(new FieldUse(turn + "/input", template.fields(), key == null ? null : key.field()));
    }
    return uses;
  }

  @Override
  public Grade grade(String key, String reply) {
    return new Grade(Graders.accepts((Marker) marking, key, reply) ? 1 : 0, Set.of());
  }

  @Override
  public Optional<Referee> referee() {
    return marking instanceof Referee referee ? Optional.of(referee) : Optional.empty();
  }

  @Override
  public List<String> labels() {
    return dataset.labels();
  }

  @Override
  public List<String> errorKinds() {
    return List.of();
  }
}
