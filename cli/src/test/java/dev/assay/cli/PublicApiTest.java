package dev.assay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Holds the plug-in API to the listing that was made from the release's jars. */
class PublicApiTest {
  /** Types made public since the release. Each is a promise to keep in every later release. */
  private static final Set<String> ADDED = Set.of("dev.assay.reducer.spi.StateClass");

  private static List<String> released;
  private static Set<String> today;

  @BeforeAll
  static void list() throws Exception {
    released = Files.readAllLines(ReleasedWorkspace.STORED.resolve("api.txt"));
    today = ApiListing.ofPlugInApi();
  }

  @Test
  void aPlugInWrittenForTheReleaseStillCompilesAndLinks() {
    assertThat(released).isNotEmpty();
    assertThat(breaks(released, today)).isEmpty();
  }

  @Test
  void noTypeBecomesPublicByAccident() {
    assertThat(added(released, today)).containsExactlyInAnyOrderElementsOf(ADDED);
  }

  @Test
  void aChangedSignatureAndANewAbstractMethodAreBreaks() throws Exception {
    assertThat(breaks(listing(Service.class), listing(BrokenService.class)))
        .containsExactlyInAnyOrder(
            "T has public java.util.List<java.lang.String> names()",
            "T requires abstract java.util.List<java.lang.Integer> names()",
            "T requires abstract int size()");
  }

  @Test
  void aChangedRecordIsABreak() throws Exception {
    assertThat(breaks(listing(Range.class), listing(BrokenRange.class)))
        .containsExactlyInAnyOrder(
            "T has public new(int, int)", "T has component 0 low", "T has component 1 high");
  }

  @Test
  void aDefaultMethodIsNoBreakButTheTypeThatItMentionsIsNoticed() throws Exception {
    assertThat(breaks(listing(Service.class), listing(GrownService.class))).isEmpty();
    assertThat(added(listing(Service.class), listing(GrownService.class)))
        .containsExactly(Range.class.getName());
  }

  /** What a released type no longer has, and what it newly requires. */
  private static List<String> breaks(Collection<String> was, Collection<String> now) {
    Set<String> types = types(was);
    return Stream.concat(
            was.stream().filter(line -> word(line, 1).equals("has") && !now.contains(line)),
            now.stream()
                .filter(line -> word(line, 1).equals("requires") && !was.contains(line))
                .filter(line -> types.contains(word(line, 0))))
        .toList();
  }

  private static List<String> added(Collection<String> was, Collection<String> now) {
    Set<String> known = types(was);
    return types(now).stream().filter(type -> !known.contains(type)).toList();
  }

  private static Set<String> types(Collection<String> lines) {
    return lines.stream().map(line -> word(line, 0)).collect(Collectors.toSet());
  }

  private static String word(String line, int index) {
    return line.split(" ")[index];
  }

  /** The type is called T, so that two types can stand for two versions of one. */
  private static List<String> listing(Class<?> type) throws Exception {
    return ApiListing.reachableFrom(List.of(type)).stream()
        .map(line -> line.replace(type.getName(), "T"))
        .toList();
  }

  interface Service {
    List<String> names();
  }

  interface BrokenService {
    List<Integer> names();

    int size();
  }

  interface GrownService {
    default List<String> names() {
      return List.of();
    }

    default List<Range> ranges() {
      return List.of();
    }
  }

  /** Public, since a record's constructor is only as visible as the record. */
  public record Range(int low, int high) {}

  /** Has one component more, and the others in another order. */
  public record BrokenRange(int high, int low, int step) {}
}
