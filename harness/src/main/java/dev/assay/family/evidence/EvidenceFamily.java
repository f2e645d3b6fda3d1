package dev.assay.family.evidence;

import dev.assay.family.spi.TaskFamily;
import dev.assay.family.spi.TaskSource;
import dev.assay.spi.Settings;

/**
 * Provides the {@code evidence} task family, in which a model labels the targets of a recorded case
 * and proposes an action for each.
 */
public final class EvidenceFamily implements TaskFamily {
  static final String NAME = "evidence";

  @Override
  public String name() {
    return NAME;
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
