/** The third stage of a generated study, where trajectories meet their keys. */
@NullMarked
package dev.assay.grading;

import org.jspecify.annotations.NullMarked;
