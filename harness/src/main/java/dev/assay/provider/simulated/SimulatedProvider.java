package dev.assay.provider.simulated;

import dev.assay.provider.spi.Model;
import dev.assay.provider.spi.Provider;
import dev.assay.provider.spi.Site;
import dev.assay.spi.Settings;

/** The {@code simulated} provider, whose model forgets according to a {@link RecallCurve}. */
public final class SimulatedProvider implements Provider {
  @Override
  public String name() {
    return "simulated";
  }

  @Override
  public int revision() {
    return 2;
  }

  @Override
  public boolean simulated() {
    return true;
  }

  @Override
  public Model open(Settings settings, Site site) {
    return new SimulatedModel(settings.as(RecallCurve.class));
  }
}
