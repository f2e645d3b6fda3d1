/** What the generated families share: their settings, ids, names and pace. */
@NullMarked
package dev.assay.family.generated;

import org.jspecify.annotations.NullMarked;
