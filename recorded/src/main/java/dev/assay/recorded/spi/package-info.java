/** The extension point for files of outcomes that other tools wrote. */
@NullMarked
package dev.assay.recorded.spi;

import org.jspecify.annotations.NullMarked;
