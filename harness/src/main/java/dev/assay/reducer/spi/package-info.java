/**
 * The extension point that turns the text of a conversation into its state. It never sees a key.
 */
@NullMarked
package dev.assay.reducer.spi;

import org.jspecify.annotations.NullMarked;
