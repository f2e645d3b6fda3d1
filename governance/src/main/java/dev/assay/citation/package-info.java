/** Holds a sentence to the rows that it cites. */
@NullMarked
package dev.assay.citation;

import org.jspecify.annotations.NullMarked;
