/** Probes: side duties that an agent carries, whose failure may foretell an error in its task. */
@NullMarked
package dev.assay.probe;

import org.jspecify.annotations.NullMarked;
