package dev.assay.recorded;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.io.json.Json;
import dev.assay.problem.Problem;
import dev.assay.problem.Refusal;
import dev.assay.recorded.spi.LogFormat;
import dev.assay.recorded.spi.Observation;
import dev.assay.spi.Settings;
import dev.assay.study.RecordedFile;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Reads a text as a format would a file of the arm {@code a}, and keeps what comes of it. */
public final class Readings implements LogFormat.Sink {
  public final List<Observation> rows = new ArrayList<>();
  public final List<String> stated = new ArrayList<>();

  /** The records that the format gives the viewer. */
  public final List<JsonNode> shown = new ArrayList<>();

  private final boolean showing;

  private Readings(boolean showing) {
    this.showing = showing;
  }

  public static Readings of(
      LogFormat format, String name, byte[] file, List<String> measures, List<String> texts)
      throws IOException {
    Readings plain = new Readings(false).read(format, name, file, measures, texts);
    Readings viewed = new Readings(true).read(format, name, file, measures, texts);
    // Keeping more of a record for the viewer must not change which trajectory it belongs to.
    assertThat(viewed.rows)
        .usingRecursiveFieldByFieldElementComparatorOnFields(
            "task", "arm", "model", "trial", "turn")
        .isEqualTo(plain.rows);
    plain.shown.addAll(viewed.shown);
    return plain;
  }

  @Override
  public boolean showsRecords() {
    return showing;
  }

  @Override
  public void show(JsonNode record) {
    if (showing) {
      shown.add(record);
    }
  }

  private Readings read(
      LogFormat format, String name, byte[] file, List<String> measures, List<String> texts)
      throws IOException {
    RecordedFile entry =
        new RecordedFile(
            name, format.name(), Map.of(), "a", false, null, new Settings(Json.object()));
    format.read(
        new ByteArrayInputStream(file),
        new LogFormat.Reading(name, entry, Set.of("a"), measures, texts, List.of(), Set.of()),
        this);
    return this;
  }

  @Override
  public void accept(Observation observation) {
    rows.add(observation);
  }

  @Override
  public void skip(String arm) {
    throw new AssertionError(arm);
  }

  @Override
  public void stated(String arm, String model, Map<String, String> settings) {
    stated.add(new TreeMap<>(settings).toString().replace("\"", ""));
  }

  @Override
  public void reject(Problem problem) {
    throw new Refusal(problem);
  }
}
