package dev.assay.study;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.io.json.Json;
import dev.assay.io.yaml.Document;
import dev.assay.problem.Problem;
import dev.assay.study.schema.Format;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Holds a spec's {@code recurring}, which lets one frozen study run on each new build of an agent.
 *
 * @param mayChange the settings that make up a build, such as {@code models.mine.files}
 */
public record Recurring(List<String> mayChange) {
  /** The parts of one entry. The name of a model or an arm may itself hold full stops. */
  private record Setting(String section, String owner, String key) {
    static Setting of(String entry) {
      int first = entry.indexOf('.');
      int last = entry.lastIndexOf('.');
      return new Setting(
          entry.substring(0, first), entry.substring(first + 1, last), entry.substring(last + 1));
    }

    /** Where a resolved spec has it. Several recorded entries may belong to one arm. */
    List<String> pointers(JsonNode spec) {
      List<String> pointers =
          section.equals("recorded")
              ? IntStream.range(0, spec.path(section).size())
                  .mapToObj(i -> "/recorded/" + i)
                  .filter(at -> owner.equals(spec.at(at + "/arm").textValue()))
                  .filter(at -> !spec.at(at + "/pilot").asBoolean())
                  .map(at -> at + (key.equals("join") ? "/join/file" : "/file"))
                  .toList()
              : List.of("/" + section + "/" + owner + "/" + key);
      return pointers.stream().filter(at -> !spec.at(at).isMissingNode()).toList();
    }
  }

  /** Pointers to the settings of a resolved spec that may change; none if it does not recur. */
  public static List<String> pointers(JsonNode spec) {
    return spec.has("recurring")
        ? Json.bind(spec.get("recurring"), Recurring.class).settings().stream()
            .flatMap(setting -> setting.pointers(spec).stream())
            .toList()
        : List.of();
  }

  /** Whether no build can change what this arm does on this model. */
  public boolean isBaseline(String arm, String model) {
    return settings().stream()
        .noneMatch(setting -> setting.owner.equals(setting.section.equals("models") ? model : arm));
  }

  private List<Setting> settings() {
    return mayChange.stream().map(Setting::of).toList();
  }

  /**
   * Reference labels describe one build's replies, so the next build must not be judged by them.
   */
  public static List<Problem> check(Spec spec, Prereg prereg, Document document) {
    return spec.recurring() == null || prereg.labels() == null
        ? List.of()
        : List.of(
            document.invalid(
                "/recurring",
                "a recurring study cannot have 'labels', since they would describe the replies of"
                    + " one build only. Remove one of the two."));
  }

  List<Problem> check(Spec spec, Document document) {
    JsonNode frozen = Format.named("spec").resolve(document.root()).frozen();
    List<Problem> problems = new ArrayList<>();
    for (int i = 0; i < mayChange.size(); i++) {
      Setting setting = Setting.of(mayChange.get(i));
      String at = "/recurring/may_change/" + i;
      String owner = Problem.quote(setting.owner);
      if (setting.pointers(frozen).isEmpty()) {
        problems.add(
            document.invalid(
                at,
                setting.section.equals("recorded")
                    ? "no recorded entry has both 'arm: %s' and '%s'. Give each build's outcomes an entry of their own, with that arm."
                        .formatted(setting.owner, setting.key)
                    : "%s has no frozen setting %s under '%s'. Name one that the spec gives. A setting that is never frozen, such as base_url, cannot tell builds apart."
                        .formatted(owner, Problem.quote(setting.key), setting.section)));
      } else if (setting.key.equals("provider")) {
        problems.add(
            document.invalid(
                at, "a build cannot change its provider. Freeze a study for each provider."));
      } else if (setting.section.equals("models") && !spec.subjects().contains(setting.owner)) {
        problems.add(
            document.invalid(
                at, "no arm runs on " + owner + ". Give the build's arm 'model: NAME'."));
      }
    }
    return problems;
  }
}
