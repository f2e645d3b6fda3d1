package dev.assay.run;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElseGet;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.io.file.Glob;
import dev.assay.io.json.Json;
import dev.assay.ledger.Attempt;
import dev.assay.lock.Builds;
import dev.assay.lock.Lock;
import dev.assay.spi.Inputs;
import dev.assay.study.Prereg;
import dev.assay.study.Spec;
import dev.assay.study.schema.Format;
import dev.assay.workspace.Study;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Gives a stage everything that it needs on any machine: the lock, the attempt, the spec, the
 * pre-registration and the run folder. Inputs are read from their copies in that folder, never from
 * the workspace.
 */
public final class Run implements Serializable {
  private static final long serialVersionUID = 1L;
  private static final Pattern COPY =
      Pattern.compile(Stage.TASKS.file("inputs/") + "[0-9a-f]{16}-[A-Za-z0-9_.-]*");

  private final transient RunStore store;
  private final transient Plan plan;
  private final transient Spec spec;
  private final transient Prereg prereg;
  private transient volatile byte @Nullable [] planBytes;

  private record Plan(Lock lock, Attempt attempt, JsonNode spec, String folder) {}

  /** Is serialized in place of the run, whose records are not serializable. */
  private record Wire(RunStore store, byte[] plan) implements Serializable {
    /** A runner reads the same run many times as it sets a pipeline up. */
    private static volatile @Nullable Run last;

    private Object readResolve() {
      try {
        Run known = last;
        if (known == null || !Arrays.equals(known.planBytes, plan)) {
          known = new Run(store, Json.read(plan, Plan.class));
          known.planBytes = plan;
          last = known;
        }
        return known.through(store);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  private Run(RunStore store, Plan plan) {
    this.store = store;
    this.plan = plan;
    this.prereg = plan.lock().judged();
    ObjectNode tree = plan.spec().deepCopy();
    Long derived = plan.attempt().guards().seed();
    if (derived != null && plan.lock().seedsFromTimestamp()) {
      tree.put("seed", derived);
    }
    List<Integer> looks = prereg.analysis().looks();
    this.spec =
        Spec.of(
            looks.isEmpty() ? tree : tree.put("trials", looks.get(plan.attempt().look() - 1)),
            true,
            plan.lock().revisions());
  }

  private Run(RunStore store, Run same) {
    this.store = store;
    this.plan = same.plan;
    this.spec = same.spec;
    this.prereg = same.prereg;
    this.planBytes = same.planBytes;
  }

  /** The same run, whose files are reached through another store. */
  public Run through(RunStore other) {
    return new Run(other, this);
  }

  /** A run of a study that is bound to the lock, and so adds only its unfrozen settings. */
  public static Run of(RunStore store, Lock lock, Attempt attempt, Study study) {
    return new Run(
        store,
        new Plan(
            lock,
            attempt,
            study.specPart().resolved().tree(),
            study.resolve("").toAbsolutePath().normalize().toString()));
  }

  /** A run known only from its folder. */
  public static Run of(RunStore store, Lock lock, Attempt attempt) {
    return new Run(
        store,
        new Plan(
            lock,
            attempt,
            Format.named("spec").resolve(asRun(lock, attempt).spec(), lock.revisions()).tree(),
            ""));
  }

  public RunStore store() {
    return store;
  }

  public Lock lock() {
    return plan.lock();
  }

  /** The lock with this run's build in place of the one at the freeze, if the study recurs. */
  public Lock lockAsRun() {
    return asRun(plan.lock(), plan.attempt());
  }

  private static Lock asRun(Lock lock, Attempt attempt) {
    return Builds.apply(lock, attempt.build(), attempt.inputs());
  }

  public Attempt attempt() {
    return plan.attempt();
  }

  public Spec spec() {
    return spec;
  }

  public Prereg prereg() {
    return prereg;
  }

  /** The spec's folder on the machine that started the run. */
  public String folder() {
    return plan.folder();
  }

  public Inputs inputs() {
    return new Inputs() {
      @Override
      public InputStream open(String path) throws IOException {
        return store.open(copyOf(path));
      }

      @Override
      public List<String> list(String folder) {
        return Glob.ofFolder(folder).among(attempt().inputs().keySet());
      }

      @Override
      public List<String> matching(String path) {
        return Glob.select(path, attempt().inputs().keySet());
      }
    };
  }

  /** Where the folder keeps its copy of an input file. */
  public String copyOf(String path) {
    String name = path.substring(path.lastIndexOf('/') + 1).replaceAll("[^A-Za-z0-9_.-]", "_");
    String digest = requireNonNull(attempt().inputs().get(path), path);
    return Stage.TASKS.file(
        "inputs/"
            + digest.substring(0, 16)
            + "-"
            + name.substring(Math.max(0, name.length() - 100)));
  }

  /** Whether a path has the form that {@link #copyOf} gives. */
  static boolean isCopy(String path) {
    return COPY.matcher(path).matches();
  }

  private Object writeReplace() {
    byte[] bytes = requireNonNullElseGet(planBytes, () -> Json.bytes(plan));
    planBytes = bytes;
    return new Wire(store, bytes);
  }
}
