package dev.assay.family.registers;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.family.spi.TaskFamily;
import dev.assay.family.spi.TaskSource;
import dev.assay.spi.Settings;

/** The {@code registers} family. */
public final class RegistersFamily implements TaskFamily {
  /** The settings as a spec writes them: a range is one number, or a pair. */
  record Written(int count, JsonNode turns, JsonNode difficulty, int pilot) {}

  @Override
  public String name() {
    return "registers";
  }

  @Override
  public int revision() {
    return 1;
  }

  /**
   * {@inheritDoc}
   *
   * @throws IllegalArgumentException when a range is reversed, with a message for the user
   */
  @Override
  public TaskSource configure(Settings settings) {
    Written written = settings.as(Written.class);
    return new RegistersSource(
        written.count(),
        written.pilot(),
        Range.of("turns", written.turns()),
        Range.of("difficulty", written.difficulty()));
  }
}
