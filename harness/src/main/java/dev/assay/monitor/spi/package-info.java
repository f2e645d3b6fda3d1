/** The extension point for monitors. */
@NullMarked
package dev.assay.monitor.spi;

import org.jspecify.annotations.NullMarked;
