/** Reads the wording of bAbI stories, and follows who and what is where. */
@NullMarked
package dev.assay.reducer.babi;

import org.jspecify.annotations.NullMarked;
