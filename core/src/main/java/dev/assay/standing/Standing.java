package dev.assay.standing;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.assay.row.PlannedRow;
import dev.assay.run.Run;
import java.util.List;

/** Strongest first. A row shows the weakest that applies. */
public enum Standing {
  @JsonProperty("confirmatory")
  CONFIRMATORY,
  @JsonProperty("attested")
  ATTESTED,
  @JsonProperty("repeated")
  REPEATED,
  @JsonProperty("amended")
  AMENDED,
  @JsonProperty("retrospective")
  RETROSPECTIVE,
  @JsonProperty("exploratory")
  EXPLORATORY;

  /** The standing of a row, apart from that of any parts that it has. */
  public static Standing of(Run run, PlannedRow row) {
    if (run.attempt().pilot() || row.hypothesis().exploratory()) {
      return EXPLORATORY;
    }
    List<String> files = row.sources().stream().flatMap(source -> source.files().stream()).toList();
    if (files.stream().anyMatch(file -> run.lock().inputs().get(file) != null)) {
      return RETROSPECTIVE;
    }
    return files.isEmpty() ? CONFIRMATORY : ATTESTED;
  }
}
