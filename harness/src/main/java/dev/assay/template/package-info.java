/** Templates over a task's fields. */
@NullMarked
package dev.assay.template;

import org.jspecify.annotations.NullMarked;
