/** The extension point for models. Only text crosses it, and never an answer key. */
@NullMarked
package dev.assay.provider.spi;

import org.jspecify.annotations.NullMarked;
