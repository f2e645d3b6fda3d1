/** The side that offers and executes tools. It never sees a key. */
@NullMarked
package dev.assay.environment;

import org.jspecify.annotations.NullMarked;
