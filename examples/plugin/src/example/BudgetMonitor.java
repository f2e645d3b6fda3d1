package example;

import dev.assay.monitor.spi.Monitor;
import dev.assay.monitor.spi.MonitorKind;
import dev.assay.scene.Scene;
import dev.assay.spi.Settings;
import java.util.function.DoubleSupplier;

/** Scores the prompt tokens sent since the last reset, as a share of a budget. */
public final class BudgetMonitor implements MonitorKind {
  /** The schema's settings, less those that Assay's loop applies itself. */
  private record Budget(int tokens) {}

  @Override
  public String name() {
    return "budget";
  }

  @Override
  public int revision() {
    return 1;
  }

  @Override
  public Monitor configure(Settings settings) {
    Budget budget = settings.as(Budget.class);
    return scene -> new Meter(scene, budget);
  }

  /** Watches one conversation, and is asked for a score after each turn. */
  private static final class Meter implements DoubleSupplier {
    private final Scene scene;
    private final Budget budget;
    private double sent;

    Meter(Scene scene, Budget budget) {
      this.scene = scene;
      this.budget = budget;
    }

    @Override
    public double getAsDouble() {
      if (scene.measure("action") == 1) {
        sent = 0;
      }
      sent += scene.measure("context_tokens");
      return sent / budget.tokens();
    }
  }
}
