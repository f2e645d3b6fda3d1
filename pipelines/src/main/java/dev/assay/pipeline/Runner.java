package dev.assay.pipeline;

import java.util.Locale;

/** The Beam runners that a study can use. */
public enum Runner {
  DIRECT;

  public String word() {
    return name().toLowerCase(Locale.ROOT);
  }
}
