/** The extension point for early-warning signals. */
@NullMarked
package dev.assay.signal.spi;

import org.jspecify.annotations.NullMarked;
