/** Recorded tables: a row per turn, or per trajectory. */
@NullMarked
package dev.assay.recorded.table;

import org.jspecify.annotations.NullMarked;
