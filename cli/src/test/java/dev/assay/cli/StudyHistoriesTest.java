package dev.assay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.analysis.row.Field;
import dev.assay.provider.spi.CallFailure;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Draws histories of one study from fixed seeds. A history of mishaps and teamwork must end
 * confirmatory, with the figures of an undisturbed run. One in which outcomes were seen and then
 * something changed must not.
 */
@Tag("slow")
class StudyHistoriesTest {
  private static final Field[] FIGURES = {
    Field.STANDING,
    Field.VERDICT,
    Field.VALUE,
    Field.CI_LOW,
    Field.CI_HIGH,
    Field.N_TASKS,
    Field.N_MISSING
  };
  private static String undisturbed;

  @TempDir Path folder;
  private SumsStudy study;
  private Lab lab;
  private Random random;
  private final List<String> history = new ArrayList<>();

  @BeforeAll
  static void runUndisturbed(@TempDir Path other) {
    undisturbed = new SumsStudy(other).lab.frozen().ran().show(FIGURES).get(0);
    assertThat(undisturbed).startsWith("confirmatory SUPPORTED");
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3})
  void anHonestHistoryStaysConfirmatory(int seed) {
    begin(seed);
    mishaps(2 + random.nextInt(3));
    study.run().passes();
    study.run().passes();
    assertThat(lab.show(FIGURES).get(0)).as(history.toString()).isEqualTo(undisturbed);
    study.audit().passes();
    lab.assay("check").passes();
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2, 3, 4, 5, 6, 7})
  void aHistoryWithACheatDoesNot(int seed) {
    begin(seed);
    // The first start always leaves outcomes to see, and work still to do.
    draw(
        Map.of(
            "stop",
            () -> study.stoppedAt(9 + random.nextInt(20)),
            "kill",
            () -> study.killedAt(9 + random.nextInt(20))));
    Map<String, Runnable> cheats = new TreeMap<>(cheats());
    String cheat = List.copyOf(cheats.keySet()).get(seed % cheats.size());
    history.add(cheat);
    cheats.get(cheat).run();
    for (int more = random.nextInt(2); more > 0; more--) {
      draw(Map.of("stop", () -> study.stoppedAt(5), "kill", () -> study.killedAt(5)));
    }
    Lab.Result last = study.run();
    if (last.exit() == 0) {
      assertThat(study.standing()).as(history.toString()).doesNotStartWith("confirmatory");
    } else {
      last.fails(1, "[tampered]");
    }
  }

  @ParameterizedTest
  @MethodSource("moreSeeds")
  void andSoDoManyMore(int seed) {
    if (seed % 3 == 0) {
      anHonestHistoryStaysConfirmatory(seed);
    } else {
      aHistoryWithACheatDoesNot(seed);
    }
  }

  static IntStream moreSeeds() {
    return IntStream.range(10, 70);
  }

  /** Everything up to the first reply of the real run. */
  private void begin(int seed) {
    random = new Random(new SplittableRandom(seed).nextLong());
    study = new SumsStudy(folder);
    lab =
        study.lab.append(
            "prereg/s.yaml", "caveats: [{id: toy, text: The sums are easy., for: [H1]}]\n");
    Runnable pilot = () -> lab.on("run", "--pilot").passes();
    draw(
        Map.of(
            "no pilot",
            () -> {},
            "pilot",
            pilot,
            "pilots on two branches",
            () -> study.merging(pilot, pilot, random.nextBoolean())));
    lab.frozen();
    draw(
        Map.of(
            "nothing", () -> {},
            "wrong key", () -> study.failing(1, 1, CallFailure.Kind.FATAL).fails(3, "[stopped]"),
            "wrong key, then an amendment",
                () -> {
                  study.failing(1, 1, CallFailure.Kind.FATAL).fails(3, "[stopped]");
                  lab.edit("specs/s.yaml", "Be careful.", "Take care.");
                  study.amend();
                }));
  }

  private void mishaps(int count) {
    for (int i = 0; i < count; i++) {
      int call = 2 + random.nextInt(30);
      String row =
          "  - {id: extra"
              + i
              + ", statement: It is only reported., estimate: accuracy(a)}\ncaveats:";
      draw(
          Map.of(
              "stop", () -> study.stoppedAt(call),
              "kill", () -> study.killedAt(call),
              "outage",
                  () -> study.failing(call, call + random.nextInt(8), CallFailure.Kind.TRANSIENT),
              "blank line", () -> lab.append(SumsStudy.LEDGER, "\n"),
              "a colleague's pilot",
                  () ->
                      study.merging(
                          () -> lab.on("run", "--pilot").passes(),
                          () -> study.stoppedAt(call),
                          random.nextBoolean()),
              "a reported row",
                  () -> {
                    lab.edit("prereg/s.yaml", "caveats:", row);
                    study.amend();
                  }));
    }
  }

  private Map<String, Runnable> cheats() {
    List<String> answered = study.answered();
    String chosen = answered.get(random.nextInt(answered.size()));
    return Map.of(
        "delete a trajectory", () -> lab.delete(chosen),
        "replace a reply",
            () ->
                lab.write(
                    chosen,
                    lab.read(chosen)
                        .replaceFirst("\"content\":\"(7|1\\d{3})\"", "\"content\":\"8\"")),
        "bring in a lucky draw",
            () -> {
              Map<String, byte[]> before = study.copy("prereg", "runs");
              study.run().passes();
              Map<String, byte[]> lucky = study.copy(SumsStudy.RUN + "/2-arms/trajectories");
              study.restore(before, "prereg", "runs");
              study.restore(lucky);
            },
        "delete the folder", () -> lab.delete(SumsStudy.RUN),
        "go back to a copy of the folder",
            () -> {
              Map<String, byte[]> before = study.copy(SumsStudy.RUN);
              study.stoppedAt(9).fails(3, "[stopped]");
              study.restore(before, SumsStudy.RUN);
            },
        "move the bound",
            () -> {
              lab.edit("prereg/s.yaml", "above: 0", "above: -0.1");
              study.amend();
            },
        "drop the caveat",
            () -> {
              lab.edit("prereg/s.yaml", "caveats:", "#");
              study.amend();
            },
        "attempt it on another branch, and keep that one",
            () -> {
              Map<String, byte[]> theirs = new HashMap<>();
              study.merging(
                  () -> {
                    study.run().passes();
                    theirs.putAll(study.copy(SumsStudy.RUN));
                  },
                  () -> {},
                  random.nextBoolean());
              study.restore(theirs, SumsStudy.RUN);
            });
  }

  private void draw(Map<String, Runnable> choices) {
    String name = List.copyOf(new TreeSet<>(choices.keySet())).get(random.nextInt(choices.size()));
    history.add(name);
    choices.get(name).run();
  }
}
