package dev.assay.pipeline;

import dev.assay.plan.KeyRoutes;
import dev.assay.problem.Code;
import dev.assay.problem.Finding;
import dev.assay.run.Run;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.runners.TransformHierarchy;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PValue;

/**
 * Searches a compiled pipeline for ways in which answer keys could reach an arm: along its
 * collections and side inputs, other than through a {@link Cue}, or in the files that a step may
 * read.
 */
final class KeyLeakCheck extends Pipeline.PipelineVisitor.Defaults {
  /** For each collection that keys can reach, the transforms through which they do. */
  private final Map<PValue, String> tainted = new HashMap<>();

  private final Set<Finding> routes = new LinkedHashSet<>();
  private final Run run;

  private KeyLeakCheck(Run run) {
    this.run = run;
  }

  static List<Finding> routes(Run run, Pipeline pipeline) {
    KeyLeakCheck visitor = new KeyLeakCheck(run);
    pipeline.traverseTopologically(visitor);
    return List.copyOf(visitor.routes);
  }

  @Override
  public CompositeBehavior enterCompositeTransform(TransformHierarchy.Node node) {
    if (node.getTransform() instanceof ParDo.SingleOutput<?, ?> parDo
        && parDo.getFn() instanceof RunStepsFn<?, ?> fn) {
      fn.steps().forEach(step -> routes.addAll(KeyRoutes.of(run, step)));
    }
    return CompositeBehavior.ENTER_TRANSFORM;
  }

  @Override
  public void visitPrimitiveTransform(TransformHierarchy.Node node) {
    Optional<String> path =
        node.getInputs().values().stream()
            .map(tainted::get)
            .filter(Objects::nonNull)
            .findFirst()
            .map(from -> from + " > " + node.getFullName());
    for (PCollection<?> output : node.getOutputs().values()) {
      if (output.getCoder().getEncodedTypeDescriptor().getRawType().equals(Part.KeyBatch.class)) {
        tainted.put(output, node.getFullName());
      }
      if (!isWithin(node, Cue.class)) {
        path.ifPresent(through -> tainted.put(output, through));
      }
    }
    if (isWithin(node, RunArms.class) && routes.isEmpty()) {
      path.ifPresent(
          through ->
              routes.add(
                  new Finding(
                      "/spec",
                      Code.LEAKAGE,
                      through + ". This is a fault in Assay or a plug-in: please report it.")));
    }
  }

  private static boolean isWithin(TransformHierarchy.Node node, Class<?> transform) {
    return Stream.iterate(node, Objects::nonNull, TransformHierarchy.Node::getEnclosingNode)
        .anyMatch(at -> transform.isInstance(at.getTransform()));
  }
}
