/** The extension point for recovery operators. */
@NullMarked
package dev.assay.recovery.spi;

import org.jspecify.annotations.NullMarked;
