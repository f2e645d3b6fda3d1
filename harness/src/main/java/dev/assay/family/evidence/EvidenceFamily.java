package dev.assay.family.evidence;

import dev.assay.family.spi.TaskFamily;
import dev.assay.family.spi.TaskSource;
import dev.assay.spi.Settings;

/** The {@code evidence} family. */
public final class EvidenceFamily implements TaskFamily {
  @Override
  public String name() {
    return "evidence";
  }

  @Override
  public int revision() {
    return 1;
  }

  @Override
  public TaskSource configure(Settings settings) {
    return settings.as(EvidenceSource.class);
  }
}
