/** A simulated analyst that follows a script in its settings. */
@NullMarked
package dev.assay.provider.scripted;

import org.jspecify.annotations.NullMarked;
