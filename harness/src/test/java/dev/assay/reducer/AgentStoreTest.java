package dev.assay.reducer;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AgentStoreTest {
  private static final String FUNCTIONS =
      "Function a_b(x) exists. Function c_d(y) exists. Function e_f(z) exists. Delete the function"
          + " e_f.";

  @Test
  void laterChangesBuildOnAWrongWriteUntilTheTaskOrTheAgentOverwritesIt() {
    AgentStore<?> store = new AgentStore<>(Reducers.of("registers"));

    store.add(
        "Register a_b holds 1. Register c_d holds 2. Register e_f holds 3. Register g_h holds 4.",
        "VALUE a_b = 50");
    assertThat(store.wrongShare()).isEqualTo(0.25);
    store.add("Add 1 to a_b. Set c_d to a_b plus 2.", "I do not know.");
    assertThat(store.written().state()).contains("a_b holds 51.", "c_d holds 53.");
    assertThat(store.wrongShare()).isEqualTo(0.5);
    store.add("Set a_b to 7.", "VALUE c_d = 4");
    assertThat(store.wrongShare()).isZero();
  }

  @ParameterizedTest
  @CsvSource({
    "'def my_helper(a): pass', 0, 2",
    "'def a_b(q): pass; SIG a_b(x)', 0, 2",
    "'def a_b(q): pass', 1, 2",
    "SIG a_b DELETED, 1, 2",
    "SIG e_f(z), 1, 3"
  })
  void wrongMissingAndRevivedFunctionsCountButHelpersDoNot(
      String reply, double wrong, int entries) {
    AgentStore<?> store = new AgentStore<>(Reducers.of("coding"));

    store.add(FUNCTIONS, reply);

    assertThat(store.wrongShare()).isEqualTo(wrong / entries);
  }
}
