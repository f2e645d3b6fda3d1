package dev.assay.provider;

import static java.util.Objects.requireNonNull;

import dev.assay.provider.spi.Provider;
import dev.assay.schema.Components;
import dev.assay.study.ModelSpec;
import dev.assay.study.Spec;

/** Finds the provider behind each of a spec's models. */
public final class Models {
  private Models() {}

  public static ModelSpec spec(Spec spec, String model) {
    return requireNonNull(spec.models().get(model), model);
  }

  public static Provider provider(Spec spec, String model) {
    return Components.get(Provider.class, spec(spec, model).provider());
  }

  /** Whether no real model takes part, so that the lock decides every outcome. */
  public static boolean allSimulated(Spec spec) {
    return spec.models().keySet().stream().allMatch(model -> provider(spec, model).simulated());
  }
}
