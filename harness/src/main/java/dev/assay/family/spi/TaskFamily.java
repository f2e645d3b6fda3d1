package dev.assay.family.spi;

import dev.assay.spi.Component;
import dev.assay.spi.Settings;

/** A kind of task, chosen by {@code family} in a spec. */
public interface TaskFamily extends Component {
  String KIND = "family";

  @Override
  default String kind() {
    return KIND;
  }

  TaskSource configure(Settings settings);
}
