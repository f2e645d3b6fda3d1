/** The built-in graders. */
@NullMarked
package dev.assay.grader;

import org.jspecify.annotations.NullMarked;
