/** The recovery operators that ship with Assay. */
@NullMarked
package dev.assay.recovery;

import org.jspecify.annotations.NullMarked;
