package dev.assay.study;

/**
 * Asks for the arms or models to be ranked, with intervals that all hold together.
 *
 * @param over {@code arms} or {@code models}
 * @param best {@code highest} or {@code lowest}
 */
public record Ranking(String metric, String over, String best) {
  public boolean isOfModels() {
    return over.equals("models");
  }

  /** 1 when a higher value is better, and otherwise -1. */
  public int direction() {
    return best.equals("lowest") ? -1 : 1;
  }
}
