/** The extension point for graders of a dataset's replies. */
@NullMarked
package dev.assay.grader.spi;

import org.jspecify.annotations.NullMarked;
