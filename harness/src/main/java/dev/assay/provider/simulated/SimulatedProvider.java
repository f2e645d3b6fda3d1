package dev.assay.provider.simulated;

import dev.assay.provider.spi.Model;
import dev.assay.provider.spi.Provider;
import dev.assay.provider.spi.Site;
import dev.assay.reducer.spi.Reducer;
import dev.assay.spi.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.ServiceLoader;

/** The {@code simulated} provider. */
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
    RecallCurve curve = settings.as(RecallCurve.class);
    List<Recollection<?>> families = new ArrayList<>();
    for (Reducer<?> reducer : ServiceLoader.load(Reducer.class, Reducer.class.getClassLoader())) {
      families.add(new Recollection<>(reducer, curve));
    }
    return new SimulatedModel(families);
  }
}
