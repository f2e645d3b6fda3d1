/** Re-derives a run from its folder alone, calling no model. */
@NullMarked
package dev.assay.audit;

import org.jspecify.annotations.NullMarked;
