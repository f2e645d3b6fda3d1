/** The per-turn records that generated, live and recorded studies all become. */
@NullMarked
package dev.assay.outcome;

import org.jspecify.annotations.NullMarked;
