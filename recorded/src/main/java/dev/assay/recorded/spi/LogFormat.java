package dev.assay.recorded.spi;

import dev.assay.problem.Problem;
import dev.assay.spi.Component;
import dev.assay.study.RecordedFile;
import java.io.IOException;
import java.io.InputStream;
import java.util.Collection;
import java.util.List;
import java.util.Set;

/** A kind of recorded file, chosen by {@code format} in a spec. */
public interface LogFormat extends Component {
  String KIND = "format";

  @Override
  default String kind() {
    return KIND;
  }

  /**
   * Streams a file's outcomes.
   *
   * @return the names of the measures that the file offers, whether or not they were asked for
   */
  Collection<String> read(InputStream in, Reading reading, Sink sink) throws IOException;

  /**
   * What to read.
   *
   * @param name the file as errors name it
   * @param arms the arms that the spec lists; rows of others are skipped unread
   * @param measures in the order of {@link Observation#measures}
   */
  record Reading(
      String name,
      RecordedFile file,
      Set<String> arms,
      List<String> measures,
      List<String> labels) {}

  /** Takes what is read. */
  interface Sink {
    void accept(Observation observation);

    void skip(String arm);

    /** Reports a bad record. Reading goes on, so that several are reported at once. */
    void reject(Problem problem);
  }
}
