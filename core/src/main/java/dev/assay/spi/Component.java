package dev.assay.spi;

import java.util.Optional;

/**
 * A part of Assay that a spec chooses by name. Implementations are listed in {@code
 * META-INF/services/dev.assay.spi.Component}, and hold no state.
 *
 * <p>The JSON Schema of a component's settings is the resource {@code
 * /schemas/KIND/NAME.schema.json}. Settings are checked against it, and its defaults are filled in,
 * before the component sees them.
 */
public interface Component {
  /** The extension point, such as {@code family}. */
  String kind();

  /** The word that chooses this component in a spec. */
  String name();

  /** Rises whenever the same settings would give other outcomes. A lock records it. */
  int revision();

  /**
   * Why these settings work only on the machine that starts a run, such as a program in its
   * workspace. A runner whose workers have only the run folder refuses them.
   */
  default Optional<String> whyLocal(Settings settings) {
    return Optional.empty();
  }
}
