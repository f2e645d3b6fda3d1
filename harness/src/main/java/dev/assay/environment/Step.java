package dev.assay.environment;

import org.jspecify.annotations.Nullable;

/**
 * One reply of a trajectory's environment, as it is stored.
 *
 * @param turn from 1; 0 for the start
 * @param tool the name that a call gave
 * @param refused present on a call that Assay found invalid, and so answered itself
 */
public record Step(
    int turn,
    Operation.Op op,
    @Nullable String tool,
    @Nullable Boolean refused,
    Observation reply) {}
