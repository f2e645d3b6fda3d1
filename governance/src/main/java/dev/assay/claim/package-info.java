/** Decides whether one sentence makes a forbidden claim. */
@NullMarked
package dev.assay.claim;

import org.jspecify.annotations.NullMarked;
