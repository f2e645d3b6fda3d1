/** The first two stages of a study whose outcomes were produced elsewhere. */
@NullMarked
package dev.assay.recorded;

import org.jspecify.annotations.NullMarked;
