/** Measurements of the code on which a large study spends its time. */
@NullMarked
package dev.assay.benchmarks;

import org.jspecify.annotations.NullMarked;
