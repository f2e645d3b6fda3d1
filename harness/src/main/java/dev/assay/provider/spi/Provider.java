package dev.assay.provider.spi;

import dev.assay.spi.Component;
import dev.assay.spi.Settings;

/** A way to reach a model, chosen by {@code provider} in a spec. */
public interface Provider extends Component {
  String KIND = "provider";

  @Override
  default String kind() {
    return KIND;
  }

  /** Whether replies follow from the request alone, with no real model behind them. */
  boolean simulated();

  /** Opens a model for one lane, which calls it from one thread. */
  Model open(Settings settings);
}
