package dev.assay.family.corpus;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.family.spi.Example;
import dev.assay.family.spi.Generation;
import dev.assay.family.spi.TaskFamily;
import dev.assay.family.spi.TaskSource;
import dev.assay.problem.Refusal;
import dev.assay.reducer.spi.Reducer;
import dev.assay.reducer.spi.Store;
import dev.assay.spi.SchemaDefaults;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Task sets over files that a test holds in memory. */
final class Corpora {
  private Corpora() {}

  static TaskSource source(TaskFamily family, Map<String, ?> settings) {
    return family.configure(SchemaDefaults.with(family, settings));
  }

  static List<Example> tasks(TaskSource source, String file, long seed, boolean pilot)
      throws IOException {
    List<Example> tasks = new ArrayList<>();
    source.generate(
        new Generation(seed, pilot, path -> new ByteArrayInputStream(file.getBytes(UTF_8))),
        tasks::add);
    return tasks;
  }

  static String real(String file) throws IOException {
    Path path = Path.of(System.getProperty("assay.root"), "../shared/studies/data", file);
    org.junit.jupiter.api.Assumptions.assumeTrue(
        Files.exists(path) || System.getenv("CI") != null,
        "the reference data are not beside this checkout");
    return Files.readString(path);
  }

  static <S> Store<S> fold(Reducer<S> reducer, Store<S> store, String message) {
    reducer.statements(message).forEach(passage -> store.apply(passage.statement()));
    return store;
  }

  static Set<String> errors(String kind) {
    return kind.equals("right") ? Set.of() : Set.of(kind);
  }

  static void assertRefused(TaskSource source, String file, int line, String phrase) {
    assertThatThrownBy(() -> tasks(source, file, 0, false))
        .isInstanceOf(Refusal.class)
        .hasMessageContainingAll(":" + line + ":", phrase);
  }
}
