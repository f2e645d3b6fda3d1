package dev.assay.reducer.spi;

/** A family's trace rules over one conversation. They read only its text. */
@FunctionalInterface
public interface Tripwire {
  /** Takes each turn in order, and says whether its reply breaks a rule. */
  boolean trips(String task, String reply);
}
