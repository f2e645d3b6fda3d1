/** The {@code messages} format: a record for each conversation or trace. */
@NullMarked
package dev.assay.recorded.messages;

import org.jspecify.annotations.NullMarked;
