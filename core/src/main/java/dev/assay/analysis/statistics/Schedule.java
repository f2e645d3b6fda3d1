package dev.assay.analysis.statistics;

/**
 * Says how far a row has come in a run that may stop early.
 *
 * @param planned its tasks, or clusters, if the run does not stop
 * @param largest the number of tasks in the largest of those
 * @param left those that have not been run
 */
public record Schedule(int planned, int largest, int left) {}
