package dev.assay.lock;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.io.digest.Sha256;
import dev.assay.ledger.Build;
import dev.assay.study.Recurring;
import dev.assay.study.schema.Format;
import dev.assay.study.schema.Resolved;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Separates a recurring study's build from the rest of its lock. The lock holds the build that was
 * there at the freeze, and each attempt puts its own in that place.
 */
public final class Builds {
  private static final int ID_LENGTH = 12;

  private Builds() {}

  /** The build that a lock holds, or null if its study does not recur. */
  public static @Nullable Build in(Lock lock) {
    SortedMap<String, JsonNode> settings = settings(lock);
    if (settings.isEmpty()) {
      return null;
    }
    SortedMap<String, String> files = new TreeMap<>();
    for (String path : named(lock.spec(), lock.inputs().keySet(), within(settings.keySet()))) {
      Optional.ofNullable(lock.inputs().get(path)).ifPresent(digest -> files.put(path, digest));
    }
    List<Object> content =
        List.of(
            files.values().stream().sorted().toList(),
            settings.entrySet().stream()
                .filter(setting -> !namesOnlyFiles(lock, setting.getKey()))
                .map(setting -> withoutPaths(setting.getValue(), lock))
                .toList());
    return new Build(
        Sha256.ofJson(List.of(settings, files)).substring(0, ID_LENGTH),
        Sha256.ofJson(content),
        settings,
        null);
  }

  private static boolean namesOnlyFiles(Lock lock, String pointer) {
    return inputs(lock.spec()).stream().anyMatch(within(Set.of(pointer)));
  }

  /** The words of a command name its files too, alone or after an option's "=". */
  private static Object withoutPaths(JsonNode value, Lock lock) {
    if (value.isArray()) {
      return value.valueStream().map(item -> withoutPaths(item, lock)).toList();
    }
    String word = value.asText();
    int start = word.indexOf('=') + 1;
    String digest = lock.inputs().get(word.substring(start));
    return digest == null ? value : word.substring(0, start) + digest;
  }

  /** The lock with an attempt's build and files in place. It keeps its own digest. */
  public static Lock apply(Lock lock, @Nullable Build build, Map<String, String> inputs) {
    return build == null ? lock : replace(lock, build.settings(), inputs);
  }

  /** A lock with the build of {@code frozen}, so that a new build is no change to the plan. */
  public static Lock asFrozen(Lock now, Lock frozen) {
    return replace(now, settings(frozen), frozen.inputs());
  }

  /** A lock without the files that only its build names. */
  public static Lock withoutFiles(Lock lock) {
    return replace(lock, settings(lock), Map.of());
  }

  /** Those of some paths that only the build names. */
  public static Set<String> files(Lock lock, Set<String> paths) {
    return own(lock.spec(), paths, settings(lock));
  }

  /** Only a setting that the lock itself declares is replaced, whatever a ledger says. */
  private static Lock replace(
      Lock lock, Map<String, JsonNode> given, Map<String, ? extends @Nullable String> digests) {
    SortedMap<String, JsonNode> settings = new TreeMap<>(given);
    settings.keySet().retainAll(Recurring.pointers(lock.spec()));
    if (settings.isEmpty()) {
      return lock;
    }
    JsonNode spec = lock.spec().deepCopy();
    settings.forEach(
        (pointer, value) -> {
          JsonPointer at = JsonPointer.compile(pointer);
          ((ObjectNode) spec.at(at.head())).set(at.last().getMatchingProperty(), value);
        });
    SortedMap<String, @Nullable String> inputs = new TreeMap<>(lock.inputs());
    inputs.keySet().removeAll(own(lock.spec(), lock.inputs().keySet(), settings));
    own(spec, digests.keySet(), settings).forEach(path -> inputs.put(path, digests.get(path)));
    return lock.withSpec(spec).withInputs(inputs);
  }

  /** A file that a fixed setting names too, such as the baseline's, stays pinned. */
  private static Set<String> own(JsonNode spec, Set<String> paths, Map<String, JsonNode> settings) {
    Set<String> own = new HashSet<>(named(spec, paths, within(settings.keySet())));
    own.removeAll(named(spec, paths, within(settings.keySet()).negate()));
    return own;
  }

  private static Set<String> named(JsonNode spec, Set<String> paths, Predicate<Resolved.Input> by) {
    return inputs(spec).stream()
        .filter(by)
        .flatMap(input -> input.among(paths).stream())
        .collect(Collectors.toSet());
  }

  private static List<Resolved.Input> inputs(JsonNode spec) {
    return Format.named("spec").resolve(spec).inputs();
  }

  private static Predicate<Resolved.Input> within(Set<String> pointers) {
    return input -> pointers.stream().anyMatch(at -> (input.pointer() + "/").startsWith(at + "/"));
  }

  private static SortedMap<String, JsonNode> settings(Lock lock) {
    SortedMap<String, JsonNode> settings = new TreeMap<>();
    Recurring.pointers(lock.spec()).forEach(at -> settings.put(at, lock.spec().at(at)));
    return settings;
  }
}
