/** The one agent loop. Arms differ by its settings only. */
@NullMarked
package dev.assay.agent;

import org.jspecify.annotations.NullMarked;
