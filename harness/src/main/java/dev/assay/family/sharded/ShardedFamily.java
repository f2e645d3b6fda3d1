package dev.assay.family.sharded;

import dev.assay.family.spi.TaskFamily;
import dev.assay.family.spi.TaskSource;
import dev.assay.spi.Settings;

/** The {@code sharded-math} family. */
public final class ShardedFamily implements TaskFamily {
  @Override
  public String name() {
    return "sharded-math";
  }

  @Override
  public int revision() {
    return 1;
  }

  @Override
  public TaskSource configure(Settings settings) {
    return settings.as(ShardedSource.class);
  }
}
