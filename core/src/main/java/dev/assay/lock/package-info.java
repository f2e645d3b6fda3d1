/** The frozen form of a study. */
@NullMarked
package dev.assay.lock;

import org.jspecify.annotations.NullMarked;
