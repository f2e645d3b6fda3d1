package dev.assay.reducer.registers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.reducer.spi.Passage;
import dev.assay.reducer.spi.Store;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RegistersReducerTest {
  private final RegistersReducer reducer = new RegistersReducer();

  private String answer(String shown) {
    Store<Statement> store = reducer.newStore();
    reducer.statements(shown).forEach(passage -> store.apply(passage.statement()));
    return store.answer("What is in register red_fox? What is in register red_owl?");
  }

  @Test
  void changesApplyInOrderWhateverSurroundsThem() {
    assertThat(
            answer(
                "Please: Register red_fox holds 5. Create red_owl with the value 1. Subtract 9 from"
                    + " red_fox. Swap red_fox and red_owl. Add 2 to red_owl. Set red_fox to red_owl"
                    + " plus 10. Set red_owl to 7.5 soon. VALUE red_fox = 0"))
        .isEqualTo("VALUE red_fox = 8\nVALUE red_owl = -2");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"Delete red_fox.", "Swap red_fox and red_jar.", "Set red_fox to red_jar plus 1."})
  void whatFollowsFromAnUnknownValueIsUnknown(String change) {
    assertThat(answer("Set red_fox to 1. Add 2 to red_owl. " + change))
        .isEqualTo("I do not know red_fox.\nI do not know red_owl.");
  }

  @Test
  void aPassageSaysWhereItsStatementIs() {
    assertThat(reducer.statements("Now: Delete red_fox. Thanks"))
        .containsExactly(new Passage<>(new Statement.Delete("red_fox"), 5, 20));
  }

  @Test
  void aClaimStartsWithTheWholeWordValue() {
    assertThat(reducer.claims("revalue red_fox = 1, 2VALUE red_fox = 2, *value* red_owl_2 = 3"))
        .map(Passage::statement)
        .containsExactly(new Statement.Holds("red_owl_2", 3));
  }
}
