package dev.assay.recovery.spi;

import dev.assay.spi.Component;
import dev.assay.spi.Settings;

/** What is done when a monitor fires, chosen by an arm's {@code recovery}. */
public interface RecoveryKind extends Component {
  String KIND = "recovery";

  @Override
  default String kind() {
    return KIND;
  }

  Recovery configure(Settings settings);
}
