package dev.assay.outcome;

import static org.assertj.core.api.Assertions.assertThat;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.CharRange;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class CopiesTest {
  @Property(seed = "1", tries = 200)
  void caseFormSpacingAndInvisibleCharactersDoNotMatter(
      @ForAll @CharRange(from = ' ', to = '~') @CharRange(from = '\u00e0', to = '\u00ff')
          String text) {
    String other = Normalizer.normalize(text.toUpperCase(Locale.ROOT), Normalizer.Form.NFD);
    assertThat(Copies.folded("\ufeff " + other.replace(" ", "\u00a0\t") + "\u200b\ufe0f"))
        .isEqualTo(Copies.folded(text));
  }

  @Test
  void numbersAndAccentsDo() {
    assertThat(Copies.folded("1 23")).isNotEqualTo(Copies.folded("12 3"));
    assertThat(Copies.folded("ou")).isNotEqualTo(Copies.folded("o\u00f9"));
  }

  @Property(seed = "2", tries = 30)
  void aCopyIsFoundHoweverManyTasksLieBetween(@ForAll @IntRange(min = 1, max = 450) int last) {
    Copies copies = new Copies();
    List<TaskIndex.Member> members = new ArrayList<>();
    for (int i = 0; i <= last; i++) {
      TaskInfo task = new TaskInfo("f", "t" + i, null, Map.of());
      members.add(new TaskIndex.Member(task, List.of(0)));
      copies.add(task, "Question " + i % last);
    }
    assertThat(copies.mark(members))
        .filteredOn(member -> member.sameAs() != null)
        .allMatch(member -> member.sameAs().equals("f\tt0"))
        .map(member -> member.task().id())
        .containsExactly("t0", "t" + last);
  }
}
