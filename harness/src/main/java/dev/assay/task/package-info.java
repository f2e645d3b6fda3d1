/** Tasks as agents see them: without their answers. */
@NullMarked
package dev.assay.task;

import org.jspecify.annotations.NullMarked;
