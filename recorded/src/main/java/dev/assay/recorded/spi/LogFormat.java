package dev.assay.recorded.spi;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.problem.Problem;
import dev.assay.spi.Component;
import dev.assay.study.RecordedFile;
import java.io.IOException;
import java.io.InputStream;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A kind of recorded file, chosen by {@code format} in a spec. */
public interface LogFormat extends Component {
  String KIND = "format";

  /** How many of a file's first bytes {@link #recognise} is given. */
  int HEAD_BYTES = 64 << 10;

  @Override
  default String kind() {
    return KIND;
  }

  /**
   * Streams a file's outcomes.
   *
   * @return the names of the measures and texts that the file offers, whether or not they were
   *     asked for
   */
  Collection<String> read(InputStream in, Reading reading, Sink sink) throws IOException;

  /**
   * Whether a file is of this format, for {@code assay init --from}. A file that no format claims
   * is taken for a table.
   *
   * @param name the file's name, without its folder or a final {@code .gz}
   * @param head its first {@link #HEAD_BYTES} bytes, after gzip; they may end in mid-record
   * @return the settings to suggest beside {@code file} and {@code format}, often none, and never
   *     an outcome. Unless they hold {@code arm} or {@code columns.arm}, the file becomes an arm.
   */
  default Optional<ObjectNode> recognise(String name, byte[] head) {
    return Optional.empty();
  }

  /**
   * What to read.
   *
   * @param name the file as errors name it
   * @param arms the arms that the spec lists; rows of others are skipped unread
   * @param measures in the order of {@link Observation#measures}
   * @param texts what signals read of each turn, such as {@code reply_text} and {@code tool_names}
   */
  record Reading(
      String name,
      RecordedFile file,
      Set<String> arms,
      List<String> measures,
      List<String> texts,
      List<String> labels) {}

  /** Takes what is read. */
  interface Sink {
    void accept(Observation observation);

    void skip(String arm);

    /** Reports a bad record. Reading goes on, so that several are reported at once. */
    void reject(Problem problem);
  }
}
