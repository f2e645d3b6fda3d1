package dev.assay.study;

import org.jspecify.annotations.Nullable;

/** The most that a run's live calls may take, over all its starts. At least one field is set. */
public record CostCap(@Nullable Double dollars, @Nullable Long tokens) {}
