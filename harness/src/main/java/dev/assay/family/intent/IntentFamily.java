package dev.assay.family.intent;

import dev.assay.family.spi.TaskFamily;
import dev.assay.family.spi.TaskSource;
import dev.assay.spi.Settings;

/** The {@code evolving-intent} family. */
public final class IntentFamily implements TaskFamily {
  @Override
  public String name() {
    return "evolving-intent";
  }

  @Override
  public int revision() {
    return 1;
  }

  @Override
  public TaskSource configure(Settings settings) {
    return settings.as(IntentSource.class);
  }
}
