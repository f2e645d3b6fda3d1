package dev.assay.monitor;

import dev.assay.monitor.spi.Monitor;
import dev.assay.monitor.spi.MonitorKind;
import dev.assay.spi.Settings;

/**
 * Implements the {@code oracle} monitor, which copies another arm's trajectory up to its first
 * error, and resets there.
 */
public final class OracleMonitor implements MonitorKind {
  @Override
  public String name() {
    return "oracle";
  }

  @Override
  public int revision() {
    return 2;
  }

  @Override
  public Monitor configure(Settings settings) {
    return settings.as(Scheduled.Oracle.class);
  }
}
