/** The wording of the registers family, and the state that follows from it. */
@NullMarked
package dev.assay.reducer.registers;

import org.jspecify.annotations.NullMarked;
