package dev.assay.family.coding.python;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OutlineTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "def f(a, /, b=1, *c, d, e=2, **g,): ...",
        "x: int = 0x_f + 1_0.5e-3j",
        "a, (b, *c) = d[1:, ::2] = yield",
        "with (a as b, c as d,):\n\tpass",
        "match = 1\nmatch x:\n case [1, {'a': b}] if b: pass",
        "x = 1 + \\\n  2",
        "try: pass\nexcept* A as e: raise B from e\nelse: pass\nfinally: pass",
        "from .. import (a as b, c,)",
        "@a.b(1)\nclass C(D, m=E): x = {**a, 1: 2}, {*a}, [i async for i in a if i not in b]",
        "f(x for x in y)",
        "if (n := 1) is not 2: del a, b[0]"
      })
  void acceptsWhatPythonDoes(String code) {
    assertThat(Outline.of(code)).isPresent();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "def f(a)\n  pass",
        "def f(a):",
        "def f(a):\n  # nothing",
        "def f(a=1, b): pass",
        "def f(*): pass",
        "def f(class): pass",
        "  x = 1",
        "if a:\n    b\n  c",
        "f(a=1, b)",
        "f(a]",
        "f(a",
        "x = 'a",
        "f() = 1",
        "a + b += 1",
        "x = 012",
        "print 'a'",
        "else: pass",
        "try: pass",
        "{1: 2, 3}",
        "x = \u201ca\u201d",
        "return a b",
        "f(x for x in y, 1)"
      })
  void refusesWhatPythonDoes(String code) {
    assertThat(Outline.of(code)).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"(", "[*", "f(", "a[", "lambda: ", "[a for a in "})
  void deepNestingIsRefusedWithoutExhaustingTheStack(String opening) {
    String closing = opening.contains("(") ? ")" : opening.contains("[") ? "]" : "";
    assertThat(Outline.of(opening.repeat(20) + "a" + closing.repeat(20))).isPresent();
    assertThat(Outline.of(opening.repeat(20_000) + "a" + closing.repeat(20_000))).isEmpty();
  }

  @Test
  void onlyBareCallsOfUnboundNamesAreReported() {
    assertThat(
            Outline.of("import a\nwith x as b: a(); b(); c.d(); len(e()); f(e=1)")
                .orElseThrow()
                .unboundCalls())
        .containsExactly("e", "f");
  }
}
