package dev.assay.provider.spi;

import dev.assay.spi.Component;
import dev.assay.spi.Settings;
import java.util.List;

/** A way to reach a model, chosen by {@code provider} in a spec. */
public interface Provider extends Component {
  String KIND = "provider";

  @Override
  default String kind() {
    return KIND;
  }

  /** Whether replies follow from the request alone, with no real model behind them. */
  boolean simulated();

  /** How calls to the model are repeated, paced and priced. It reaches nothing. */
  default Terms terms(Settings settings) {
    return Terms.FREE;
  }

  /**
   * Looks, before a run starts, for what it would lack, such as a key. It calls and starts nothing.
   *
   * @return for each fault, what was found and what to do
   */
  default List<String> lacks(Settings settings, Site site) {
    return List.of();
  }

  /** Opens a model for one lane, which calls it from one thread. */
  Model open(Settings settings, Site site);
}
