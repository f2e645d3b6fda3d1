/** The monitors that ship with Assay. */
@NullMarked
package dev.assay.monitor;

import org.jspecify.annotations.NullMarked;
