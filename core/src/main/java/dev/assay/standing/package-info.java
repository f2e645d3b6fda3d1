/** How much the pre-registration vouches for a row. */
@NullMarked
package dev.assay.standing;

import org.jspecify.annotations.NullMarked;
