/** Reads the wording of word problems that are told a part at a time. */
@NullMarked
package dev.assay.reducer.sharded;

import org.jspecify.annotations.NullMarked;
