package dev.assay.family.grid;

import dev.assay.family.spi.TaskFamily;
import dev.assay.family.spi.TaskSource;
import dev.assay.spi.Settings;

/** Provides the {@code grid} task family, in which an agent follows objects around a grid. */
public final class GridFamily implements TaskFamily {
  @Override
  public String name() {
    return "grid";
  }

  @Override
  public int revision() {
    return 1;
  }

  @Override
  public TaskSource configure(Settings settings) {
    return new GridSource(settings);
  }
}
