package dev.assay.citation;

import java.util.Optional;

/** Where cited studies are looked up. */
@FunctionalInterface
public interface Results {
  /** Empty when there is no such study. */
  Optional<CitedStudy> study(String name);
}
