package dev.assay.recorded.spi;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.problem.Problem;
import dev.assay.spi.Component;
import dev.assay.study.LoggedSettings;
import dev.assay.study.RecordedFile;
import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Reads one kind of recorded file into {@link Observation}s. A spec chooses the implementation by
 * its name, in {@code format}.
 */
public interface LogFormat extends Component {
  String KIND = "format";

  /** How many of a file's first bytes {@link #recognise} is given. */
  int HEAD_BYTES = 64 << 10;

  @Override
  default String kind() {
    return KIND;
  }

  /** Whether its files may have dates of their own, for {@link Sink#dated}. */
  default boolean hasDates() {
    return false;
  }

  /**
   * Streams a file's outcomes.
   *
   * @return the names of the measures and texts that the file offers, whether or not they were
   *     asked for
   */
  Collection<String> read(InputStream in, Reading reading, Sink sink) throws IOException;

  /** The names that {@code columns} may map for this format, beyond a table's. */
  default Set<String> ownColumns() {
    return Set.of();
  }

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
   * Tells a format which file it is reading, and which arms and columns the study needs.
   *
   * @param name the file as errors name it
   * @param arms the arms that the spec lists; rows of others are skipped unread
   * @param measures in the order of {@link Observation#measures}
   * @param watched the measures that signals read, none of which may be the outcome
   * @param texts what signals read of each turn, such as {@code reply_text} and {@code tool_names}
   */
  record Reading(
      String name,
      RecordedFile file,
      Set<String> arms,
      List<String> measures,
      List<String> texts,
      List<String> labels,
      Set<String> watched) {}

  /** Receives the observations, problems and other facts that a format reads from a file. */
  interface Sink {
    void accept(Observation observation);

    void skip(String arm);

    /** Reports a time by which, according to the file, the run that produced it had begun. */
    default void dated(Instant time) {}

    /**
     * How the file says that the rows of an arm on a model were made. Call it, before or after
     * those rows, once for each way in which any of them were.
     *
     * @param settings by their names in {@link LoggedSettings}, without those that were left unset
     */
    default void stated(String arm, String model, Map<String, String> settings) {}

    /**
     * Whether a person will read the records, so that a format should keep the texts that it would
     * skip.
     */
    default boolean showsRecords() {
      return false;
    }

    /** Gives the viewer the record from which the next observations are read. A format need not. */
    default void show(JsonNode record) {}

    /** Reports a bad record. Reading goes on, so that several are reported at once. */
    void reject(Problem problem);

    /** A sink like this one, whose observations go to a step that may refuse them. */
    default Sink through(Consumer<Observation> step) {
      Sink outer = this;
      return new Sink() {
        @Override
        public void accept(Observation observation) {
          step.accept(observation);
        }

        @Override
        public void skip(String arm) {
          outer.skip(arm);
        }

        @Override
        public boolean showsRecords() {
          return outer.showsRecords();
        }

        @Override
        public void show(JsonNode record) {
          outer.show(record);
        }

        @Override
        public void dated(Instant time) {
          outer.dated(time);
        }

        @Override
        public void stated(String arm, String model, Map<String, String> settings) {
          outer.stated(arm, model, settings);
        }

        @Override
        public void reject(Problem problem) {
          outer.reject(problem);
        }
      };
    }
  }
}
