package dev.assay.provider.simulated.compat;

import dev.assay.provider.spi.Model;
import dev.assay.provider.spi.Provider;
import dev.assay.provider.spi.Site;
import dev.assay.spi.Settings;

/**
 * Revision 1 of the {@code simulated} provider, which has no presets. Revision 2 gives the same
 * replies at the same settings, so the two share one model.
 */
public final class SimulatedProvider implements Provider {
  @Override
  public String name() {
    return "simulated";
  }

  @Override
  public int revision() {
    return 1;
  }

  @Override
  public boolean simulated() {
    return true;
  }

  @Override
  public Model open(Settings settings, Site site) {
    return new dev.assay.provider.simulated.SimulatedProvider().open(settings, site);
  }
}
