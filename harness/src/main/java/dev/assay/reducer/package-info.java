/** Finds the reducer of a task family. */
@NullMarked
package dev.assay.reducer;

import org.jspecify.annotations.NullMarked;
