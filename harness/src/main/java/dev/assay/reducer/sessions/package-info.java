/** The wording and the state of the multi-session family. */
@NullMarked
package dev.assay.reducer.sessions;

import org.jspecify.annotations.NullMarked;
