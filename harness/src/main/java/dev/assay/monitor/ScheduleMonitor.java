package dev.assay.monitor;

import dev.assay.monitor.spi.Monitor;
import dev.assay.monitor.spi.MonitorKind;
import dev.assay.spi.Settings;

/**
 * Implements the {@code schedule} monitor, which searches for each task's best turns to reset on.
 */
public final class ScheduleMonitor implements MonitorKind {
  @Override
  public String name() {
    return "schedule";
  }

  @Override
  public int revision() {
    return 1;
  }

  @Override
  public Monitor configure(Settings settings) {
    return settings.as(Scheduled.Searched.class);
  }
}
