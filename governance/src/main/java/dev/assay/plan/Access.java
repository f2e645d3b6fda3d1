package dev.assay.plan;

import dev.assay.outcome.Window;
import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;

/**
 * The files of a run folder that a step may use, each given by the start of its path. A step may
 * also read what it writes.
 */
public record Access(List<String> reads, List<String> writes) implements Serializable {
  public static Access reading(String... starts) {
    return new Access(List.of(starts), List.of());
  }

  public Access writing(String... starts) {
    return new Access(reads, List.of(starts));
  }

  /** Every step may know which tasks count, which says nothing of their answers. */
  public boolean mayRead(String path) {
    return covers(reads, path)
        || path.equals(Window.FILE)
        || path.equals(Window.PLACES)
        || mayWrite(path);
  }

  public boolean mayWrite(String path) {
    return covers(writes, path);
  }

  /** Whether the step may read any file whose path starts like this. */
  public boolean mayReadUnder(String start) {
    return mayRead(start)
        || Stream.concat(reads.stream(), writes.stream()).anyMatch(own -> own.startsWith(start));
  }

  private static boolean covers(List<String> starts, String path) {
    for (String start : starts) {
      if (path.startsWith(start) && !path.contains("/../")) {
        return true;
      }
    }
    return false;
  }
}
