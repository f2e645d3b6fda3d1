/** Runs a study on Apache Flink: in this process, on a cluster, or under {@code flink run}. */
@NullMarked
package dev.assay.pipeline.flink;

import org.jspecify.annotations.NullMarked;
