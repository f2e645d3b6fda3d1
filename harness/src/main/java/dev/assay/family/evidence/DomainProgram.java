package dev.assay.family.evidence;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.io.digest.Sha256;
import dev.assay.problem.Problem;
import dev.assay.spi.Inputs;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * Describes a program that supplies a domain, as the spec gives it.
 *
 * @param answers the file in which its answers are stored
 * @param timeout the seconds that one answer may take
 */
record DomainProgram(List<String> command, List<String> files, String answers, double timeout) {
  /**
   * Returns what names each request in the file of answers. The name covers the program's command
   * and files, so an answer is never taken for that of an edited program.
   */
  Function<JsonNode, String> keys(Inputs inputs) throws IOException {
    List<String> digests = new ArrayList<>();
    for (String file : files) {
      digests.add(Sha256.of(inputs.open(file)));
    }
    String program = Sha256.ofJson(List.of(command, digests));
    return request -> Sha256.ofJson(List.of(program, request));
  }

  /** A fault of the program, given the rest of a sentence about it. */
  Problem fault(Inputs inputs, String what) {
    return Problem.invalid(inputs.shown(files.get(0)), 1, "the domain's program " + what);
  }
}
