package dev.assay.signal;

import dev.assay.signal.spi.Reading;
import dev.assay.signal.spi.Signal;
import dev.assay.signal.spi.SignalKind;
import dev.assay.spi.Settings;
import java.util.List;
import java.util.Set;

/** Takes a measure of each turn as its score. */
public final class ColumnSignal implements SignalKind {
  private record Threshold(String column, double atLeast) implements Signal {
    @Override
    public Set<String> measures() {
      return Set.of(column);
    }

    @Override
    public Watch start() {
      return turn -> Reading.of(turn.value(column), atLeast);
    }
  }

  @Override
  public String name() {
    return "column";
  }

  @Override
  public int revision() {
    return 1;
  }

  @Override
  public Signal configure(Settings settings, List<Signal> parts) {
    return settings.as(Threshold.class);
  }
}
