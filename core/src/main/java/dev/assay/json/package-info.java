/** JSON as Assay stores it. */
@NullMarked
package dev.assay.json;

import org.jspecify.annotations.NullMarked;
