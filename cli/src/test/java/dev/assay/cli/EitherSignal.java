package dev.assay.cli;

import dev.assay.signal.spi.Reading;
import dev.assay.signal.spi.Signal;
import dev.assay.signal.spi.SignalKind;
import dev.assay.spi.Settings;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** A signal from outside Assay that is built from others: it fires when any of them does. */
public final class EitherSignal implements SignalKind {
  private record Parts(List<String> of) {}

  private record Any(List<Signal> parts) implements Signal {
    @Override
    public Set<String> measures() {
      return parts.stream().flatMap(part -> part.measures().stream()).collect(Collectors.toSet());
    }

    @Override
    public Watch start() {
      List<Watch> watches = parts.stream().map(Signal::start).toList();
      return turn ->
          Reading.of(watches.stream().filter(watch -> watch.after(turn).fired()).count(), 1);
    }
  }

  @Override
  public String name() {
    return "either";
  }

  @Override
  public int revision() {
    return 1;
  }

  @Override
  public List<String> parts(Settings settings) {
    return settings.as(Parts.class).of();
  }

  @Override
  public Signal configure(Settings settings, List<Signal> parts) {
    return new Any(parts);
  }
}
