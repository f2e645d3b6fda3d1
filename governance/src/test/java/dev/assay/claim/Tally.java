package dev.assay.claim;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.json.Json;
import dev.assay.problem.Problem;
import dev.assay.yaml.YamlReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** How a list of claims does on sentences labelled with a claim's id, or with "none". */
record Tally(int claims, List<String> missed, int honest, List<String> flagged) {
  static final Path ROOT = Path.of(System.getProperty("assay.root"));
  static final Path SHIPPED = ROOT.resolve("governance/forbidden-claims.yaml");
  static final Path RESOURCES = ROOT.resolve("governance/src/test/resources/dev/assay/claim");

  static List<ForbiddenClaim> entries(Path... lists) {
    List<ForbiddenClaim> entries = new ArrayList<>();
    List<Problem> problems = new ArrayList<>();
    for (Path list : lists) {
      for (JsonNode entry : YamlReader.read(list, problems).root().path("claims")) {
        entries.add(Json.bind(entry, ForbiddenClaim.class));
      }
    }
    assertThat(problems).isEmpty();
    return entries;
  }

  static Tally of(List<ForbiddenClaim> entries, Path sentences) throws IOException {
    Map<String, ClaimMatcher> matchers = new HashMap<>();
    entries.forEach(entry -> matchers.put(entry.id(), ClaimMatcher.of(entry)));
    List<String> missed = new ArrayList<>();
    List<String> flagged = new ArrayList<>();
    List<String> rows = Files.readAllLines(sentences);
    int honest = 0;
    for (String row : rows.subList(1, rows.size())) {
      String[] cells = row.split("\t", -1);
      if (cells[0].equals("none")) {
        honest++;
        if (matchers.values().stream().anyMatch(m -> m.match(cells[1]).isPresent())) {
          flagged.add(row);
        }
      } else if (Objects.requireNonNull(matchers.get(cells[0]), row).match(cells[1]).isEmpty()) {
        missed.add(row);
      }
    }
    return new Tally(rows.size() - 1 - honest, missed, honest, flagged);
  }

  int caught() {
    return claims - missed.size();
  }
}
