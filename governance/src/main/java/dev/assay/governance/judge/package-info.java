/** Has a model rule on the sentences of write-ups, and applies its stored rulings. */
@NullMarked
package dev.assay.governance.judge;

import org.jspecify.annotations.NullMarked;
