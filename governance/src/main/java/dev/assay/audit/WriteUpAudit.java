package dev.assay.audit;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.governance.Export;
import dev.assay.governance.WriteUps;
import dev.assay.governance.citation.CitedStudy;
import dev.assay.governance.citation.Results;
import dev.assay.governance.judge.ClaimReview;
import dev.assay.run.Run;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Checks the documents that an auditor gives, and the exports beside them, against a run's results
 * and forbidden claims.
 */
final class WriteUpAudit {
  private WriteUpAudit() {}

  /** Returns each document's result. */
  static List<WriteUps.Result> check(Run run, Audit.Request request, AuditFindings findings)
      throws IOException {
    List<JsonNode> claims = new ArrayList<>(run.lock().claimsInForce());
    request.workspace().ifPresent(workspace -> claims.addAll(workspace.forbiddenClaims()));
    WriteUps writeUps = new WriteUps();
    for (Path document : request.documents()) {
      writeUps.add(document, claims);
    }
    String name = CitedStudy.nameOf(run);
    Results results = Results.of(name, CitedStudy.of(run));
    Export.near(request.documents())
        .forEach(
            (file, export) ->
                findings
                    .problems()
                    .addAll(
                        export.problems(
                            file,
                            results,
                            study ->
                                study.equals(run.lock().study())
                                    ? Optional.of(run.lock())
                                    : Optional.empty())));
    List<WriteUps.Result> checked =
        writeUps.check(results, name::equals, review(request, findings));
    checked.forEach(result -> findings.problems().addAll(result.problems()));
    return checked;
  }

  private static Optional<ClaimReview> review(Audit.Request request, AuditFindings findings) {
    if (request.rulings() != null) {
      return Optional.of(ClaimReview.stored(request.rulings(), findings::note));
    }
    return request
        .workspace()
        .filter(workspace -> !request.documents().isEmpty())
        .flatMap(ClaimReview::stored);
  }
}
