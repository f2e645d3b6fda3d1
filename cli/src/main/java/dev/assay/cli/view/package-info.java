/** Serves the pages of {@code assay view}. */
@NullMarked
package dev.assay.cli.view;

import org.jspecify.annotations.NullMarked;
