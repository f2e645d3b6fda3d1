package dev.assay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.analysis.row.Field;
import dev.assay.provider.spi.CallFailure;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a stop, a kill, an outage or a full disk may and may not cost. */
@Tag("slow")
class InterruptedStudyTest {
  private SumsStudy study;
  private Lab lab;

  @BeforeEach
  void setUp(@TempDir Path folder) {
    study = new SumsStudy(folder);
    lab = study.lab.frozen();
  }

  @Test
  void aKillRepeatsOnlyTheCallInFlightEvenIfAJournalWasCutShort() {
    study.killedAt(20);
    String journal = lab.list("runs/s/2-arms/unfinished").get(0);
    lab.append(journal, "{\"answers\":[{\"rep");
    study.run().passes();
    assertThat(study.calls()).isEqualTo(SumsStudy.CALLS + 1);
    assertThat(study.audit().passes().out()).contains("confirmatory", "as after a kill");
  }

  @Test
  void runningAgainRetriesWhatAnOutageLostAndNothingThatWasAnswered() {
    study.failing(SumsStudy.CALLS - 6, SumsStudy.CALLS, CallFailure.Kind.TRANSIENT).passes();
    assertThat(study.standing()).isEqualTo("confirmatory UNADJUDICATED");
    assertThat(study.calls()).isEqualTo(SumsStudy.CALLS - 7 + 4);

    assertThat(study.run().passes().out())
        .containsPattern("H1 +1 +1 +above 0 +UNADJUDICATED +confirmatory +SUPPORTED");
    assertThat(study.calls()).isEqualTo(7);
    assertThat(lab.show(Field.STANDING, Field.VERDICT, Field.N_MISSING))
        .containsExactly("confirmatory SUPPORTED 0");
    assertThat(lab.show(Field.CAVEATS).get(0))
        .contains("tried again after verdicts had been read: 4.");
    study.audit().passes();
  }

  @ParameterizedTest
  @ValueSource(strings = {"REJECTED", "CRASHED"})
  void aFailureOfTheConversationsOwnIsNeverRetried(CallFailure.Kind kind) {
    study.failing(9, 9, kind).passes();
    study.calls();
    assertThat(study.run().passes().err()).contains("already finished");
    assertThat(study.calls()).isZero();
  }

  @Test
  void aStartWithNoReplyAdoptsNoTrajectories() {
    Map<String, byte[]> frozen = study.copy("prereg");
    study.run().passes();
    Map<String, byte[]> lucky = study.copy("runs/s/2-arms/trajectories", "runs/s/receipts");
    study.restore(frozen, "prereg", "runs");
    study.failing(1, 1, CallFailure.Kind.FATAL).fails(3, "[stopped]");
    study.restore(lucky);
    study.calls();
    study.run().passes();
    assertThat(study.calls()).isEqualTo(SumsStudy.CALLS);
  }

  @Test
  void outcomesCannotBeDeletedWhileTheRunGoesOn() {
    study.answering(
        (call, request) -> {
          if (call == 9) {
            study.answered().forEach(lab::delete);
            LiveStudy.fail(CallFailure.Kind.UNAVAILABLE);
          }
          return SumsStudy.reply(request);
        });
    study.run().fails(1, "[tampered]", "deleted or changed");
    study.run().fails(1, "[tampered]", "and 3 more");
  }

  @Test
  void aStopIsHeldToTheLedgerEvenIfTheReceiptsGoToo() {
    study.stoppedAt(20).fails(3, "[stopped]");
    lab.delete(study.answered().get(0)).delete("runs/s/receipts");
    study.run().fails(1, "[tampered]", "deleted or changed");
    lab.delete("runs/s/commitments");
    study.run().fails(1, "[tampered]", "to which the ledger commits");
  }

  @Test
  void theAuditHoldsAFinishedRunToWhatItHadAtAStop() throws IOException {
    study.stoppedAt(20).fails(3, "[stopped]");
    String early = study.answered().get(0);
    study.run().passes();
    lab.write(early, lab.read(early).replaceFirst("\"started\":\"20", "\"started\":\"19"));
    new Forger(lab).redoLedgerAndSums();
    study.audit().fails(1, "after the ledger committed to them");
  }

  @Test
  void aStartThatCannotCopyItsInputsIsNoAttempt() {
    lab.write("runs/s/lock.json/in-the-way", "");
    study.run().fails(3, "[stopped]");
    lab.delete("runs");
    study.run().passes();
    assertThat(study.standing()).isEqualTo("confirmatory SUPPORTED");
  }

  @Test
  void aLookCannotBeDrawnAgainFromACopyOfTheFolder() {
    lab.edit("prereg/s.yaml", "resamples: 200", "resamples: 200, looks: [1, 2]");
    study.amend();
    study.run().passes();
    Map<String, byte[]> firstLook = study.copy("runs/s");
    lab.append("specs/s.yaml", "trials: 2\n");
    study.run().passes();
    assertThat(study.standing()).startsWith("confirmatory");
    study.restore(firstLook, "runs");
    study.run().passes();
    assertThat(study.standing()).startsWith("repeated");
  }
}
