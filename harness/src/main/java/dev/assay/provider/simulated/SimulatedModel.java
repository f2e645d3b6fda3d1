package dev.assay.provider.simulated;

import dev.assay.probe.Probe;
import dev.assay.provider.Tokens;
import dev.assay.provider.spi.Model;
import dev.assay.provider.spi.Reply;
import dev.assay.provider.spi.Request;
import dev.assay.provider.spi.Usage;
import dev.assay.recovery.Compact;
import dev.assay.reducer.Reducers;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Simulates a model that forgets. It finds the first task family that recognises a question in the
 * latest message, and answers from the statements that it recalls.
 */
final class SimulatedModel implements Model {
  private static final String UNRECOGNISED =
      "I am a simulated model, and I recognise no task family's question in this message.";

  private final List<FamilySimulator<?>> families;
  private final ProbeSimulator probes;

  SimulatedModel(RecallCurve curve) {
    this.families =
        Reducers.all().stream()
            .<FamilySimulator<?>>map(reducer -> new FamilySimulator<>(reducer, curve))
            .toList();
    this.probes = new ProbeSimulator(curve);
  }

  @Override
  public Reply reply(Request request) {
    String content = answer(request);
    return new Reply(
        content, new Usage(Tokens.in(request.messages()) + Tokens.PER_CALL, Tokens.in(content)));
  }

  private String answer(Request request) {
    String latest = request.messages().get(request.messages().size() - 1).content();
    if (latest.endsWith(Probe.SEPARATE)) {
      return probes.answer(request, latest);
    }
    if (latest.equals(Compact.REQUEST)) {
      return request.messages().stream()
          .flatMap(message -> familyOf(message.content()).stream())
          .findFirst()
          .map(family -> notes(request, family.recall(request)))
          .orElse(UNRECOGNISED);
    }
    FamilySimulator<?> family = familyOf(latest).orElse(null);
    if (family == null) {
      return UNRECOGNISED;
    }
    FamilySimulator.Recalled recalled = family.recall(request);
    String answer = recalled.store().answer(latest);
    int turn = ProbeSimulator.turnOf(latest);
    return turn == 0 ? answer : probes.recall(request, recalled.edits().get()).around(answer, turn);
  }

  private String notes(Request request, FamilySimulator.Recalled recalled) {
    return Stream.of(
            probes.recall(request, recalled.edits().get()).notes(),
            recalled.store().state(),
            recalled.store().deleted())
        .filter(part -> !part.isBlank())
        .collect(Collectors.joining("\n"));
  }

  private Optional<FamilySimulator<?>> familyOf(String message) {
    for (FamilySimulator<?> family : families) {
      if (family.recognises(message)) {
        return Optional.of(family);
      }
    }
    return Optional.empty();
  }
}
