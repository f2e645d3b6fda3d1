/** The first stage of a generated study. */
@NullMarked
package dev.assay.generation;

import org.jspecify.annotations.NullMarked;
