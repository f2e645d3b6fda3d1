package dev.assay.signal;

import dev.assay.signal.spi.Reading;
import dev.assay.signal.spi.Signal;
import dev.assay.signal.spi.SignalKind;
import dev.assay.spi.Settings;
import java.util.List;

/** Takes the turn's number as its score: the baseline that any other signal has to beat. */
public final class ClockSignal implements SignalKind {
  private record At(int at) implements Signal {

    @Override
    public Watch start() {
      return turn ->
          turn.number().isPresent() ? Reading.of(turn.number().getAsInt(), at) : Reading.ABSENT;
    }
  }

  @Override
  public String name() {
    return "clock";
  }

  @Override
  public int revision() {
    return 1;
  }

  @Override
  public Signal configure(Settings settings, List<Signal> parts) {
    return settings.as(At.class);
  }
}
