package dev.assay.governance.citation;

import java.util.Collection;
import java.util.List;
import java.util.Optional;

/** Looks up, by name, the studies that a write-up may cite. */
@FunctionalInterface
public interface Results {
  /** Empty when there is no such study. */
  Optional<CitedStudy> study(String name);

  /** The names to suggest in place of a misspelt one. */
  default Collection<String> names() {
    return List.of();
  }

  /** The results of one study alone. */
  static Results of(String only, CitedStudy study) {
    return new Results() {
      @Override
      public Optional<CitedStudy> study(String name) {
        return Optional.of(study).filter(any -> name.equals(only));
      }

      @Override
      public Collection<String> names() {
        return List.of(only);
      }
    };
  }
}
