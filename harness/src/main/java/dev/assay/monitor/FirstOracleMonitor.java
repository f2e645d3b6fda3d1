package dev.assay.monitor;

import dev.assay.monitor.spi.Monitor;
import dev.assay.monitor.spi.MonitorKind;
import dev.assay.scene.Scene;
import dev.assay.spi.Settings;
import java.util.Optional;
import java.util.function.DoubleSupplier;

/**
 * Implements revision 1 of the {@code oracle} monitor, which is told the turn on which another arm
 * first went wrong. It fires once, just before that turn, or before turn 2 if that is later. Its
 * trajectory is a separate sample, which may err elsewhere.
 */
public final class FirstOracleMonitor implements MonitorKind {
  private record Told(String from) implements Monitor {
    @Override
    public DoubleSupplier watch(Scene scene) {
      return () -> scene.cue() > 0 && scene.turn() == Math.max(1, scene.cue() - 1) ? 1 : 0;
    }

    @Override
    public Optional<Reference> reference() {
      return Optional.of(new Reference(from, Fact.FIRST_ERROR));
    }
  }

  @Override
  public String name() {
    return "oracle";
  }

  @Override
  public int revision() {
    return 1;
  }

  @Override
  public Monitor configure(Settings settings) {
    return settings.as(Told.class);
  }
}
