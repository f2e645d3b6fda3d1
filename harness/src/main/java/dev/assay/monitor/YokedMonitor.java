package dev.assay.monitor;

import dev.assay.monitor.spi.Monitor;
import dev.assay.monitor.spi.MonitorKind;
import dev.assay.spi.Settings;

/** Implements the {@code yoked} monitor, which acts on the turns on which another arm acted. */
public final class YokedMonitor implements MonitorKind {
  @Override
  public String name() {
    return "yoked";
  }

  @Override
  public int revision() {
    return 1;
  }

  @Override
  public Monitor configure(Settings settings) {
    return settings.as(Scheduled.Yoked.class);
  }
}
