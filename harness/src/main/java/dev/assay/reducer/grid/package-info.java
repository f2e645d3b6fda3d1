/** Reads the wording of grid tasks, and keeps track of where their objects are. */
@NullMarked
package dev.assay.reducer.grid;

import org.jspecify.annotations.NullMarked;
