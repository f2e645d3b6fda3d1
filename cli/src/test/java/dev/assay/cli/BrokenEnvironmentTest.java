package dev.assay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.trajectory.Trajectory;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Environments that crash, hang, print rubbish or change. */
@Tag("slow")
class BrokenEnvironmentTest {
  private static final String HOOK = "# each request";
  private final ChatServer server = new ChatServer(Stockroom::obey);
  private Lab lab;

  @BeforeEach
  void writeTheStudy(@TempDir Path root) {
    lab = Stockroom.lab(root, server);
  }

  @AfterEach
  void stop() throws IOException {
    server.close();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "call | sys.exit(7) | exited with status 7",
        "call | time.sleep(600) | wrote no whole line",
        "state | print('oops', flush=True) | is not one JSON value",
        "call | print(json.dumps({'id': request['id'], 'status': 'fine', 'content': ''}),"
            + " flush=True) | has a status other than",
        "start | sys.exit(7) | exited with status 7"
      })
  void aFaultCostsOneTrajectoryAndLeavesNoProcess(String op, String fault, String error)
      throws IOException {
    lab.edit("specs/s.yaml", "files:", "timeout: 2, files:")
        .edit("room.py", "import sys", "import os, subprocess, sys, time")
        .edit(
            "room.py",
            HOOK,
            "if request['op'] == '%s' and not os.path.exists('../child'): print(subprocess.Popen(['sleep', '600']).pid, file=open('../child', 'w'), flush=True); %s"
                .formatted(op, fault))
        .frozen()
        .ran();

    assertThat(LiveStudy.errored(lab)).isOne();
    assertThat(lab.list("runs/s/" + Trajectory.FOLDER))
        .hasSize(8)
        .map(lab::read)
        .filteredOn(text -> text.contains("\"error\":\"environment: it "))
        .singleElement()
        .asString()
        .contains(error);
    // A process that has ended, and is not yet reaped, has no command.
    assertThat(
            ProcessHandle.of(Long.parseLong(lab.read("child").strip()))
                .flatMap(child -> child.info().command()))
        .isEmpty();
    assertThat(ProcessHandle.current().descendants())
        .noneMatch(child -> child.info().commandLine().orElse("").contains("room.py"));
    LiveStudy.assertAudited(lab);
  }

  @Test
  void aProcessThatDiesBetweenTrajectoriesCostsNone() throws IOException {
    lab.edit("room.py", HOOK, "if request['op'] == 'start' and stock: sys.exit(1)").frozen().ran();

    Stockroom.assertAllCorrect(lab, "a");
    Stockroom.assertAllCorrect(lab, "b");
  }

  @Test
  void oneThatCanStartNoTaskStopsTheRunAndItsSecretIsNotShown() {
    lab.write("room.py", "import os, sys\nsys.exit('refused ' + os.environ['ROOM_KEY'])\n")
        .write(".env", "ROOM_KEY=hunter2\n")
        .edit("specs/s.yaml", "files:", "env: [ROOM_KEY], files:")
        .frozen()
        .on("run")
        .fails(3, "could start no task", "refused [ROOM_KEY]");

    assertThat(server.requests()).isZero();
    assertThat(lab.list("runs/s/" + Trajectory.FOLDER)).isEmpty();
  }

  @Test
  void oneThatOffersNoTaskUsableToolsStopsTheRun() {
    lab.edit("room.py", "\"description\": description, ", "")
        .frozen()
        .on("run")
        .fails(3, "could start no task", "no text as its description");
    assertThat(lab.list("runs/s/" + Trajectory.FOLDER)).isEmpty();
  }

  @Test
  void oneThatIsNotPinnedDoesNotRun() {
    lab.edit("specs/s.yaml", ", files: [../room.py]", "")
        .frozen()
        .on("run")
        .fails(2, "../room.py", "Add it to files");
  }

  @Test
  void anEditIsDriftAndOnceAmendedNoTrajectoryIsReused() {

    lab.frozen().ran().append("room.py", "# better\n").on("run").fails(1, "[drift]", "room.py");
    int requests = server.requests();

    lab.on("amend", "--reason", "A better room.").passes();
    lab.ran();

    assertThat(server.requests()).isEqualTo(2 * requests);
  }
}
