/** Early-warning signals, and their replay over stored trajectories. */
@NullMarked
package dev.assay.signal;

import org.jspecify.annotations.NullMarked;
