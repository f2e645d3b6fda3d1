/** Which verdicts rest on a few tasks. */
@NullMarked
package dev.assay.sensitivity;

import org.jspecify.annotations.NullMarked;
