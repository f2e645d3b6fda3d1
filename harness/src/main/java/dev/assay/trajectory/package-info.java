/** What an arm did on a task, and where that is stored. */
@NullMarked
package dev.assay.trajectory;

import org.jspecify.annotations.NullMarked;
