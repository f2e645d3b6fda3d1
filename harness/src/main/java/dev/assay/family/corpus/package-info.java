/** What the families share that build their tasks from a published file. */
@NullMarked
package dev.assay.family.corpus;

import org.jspecify.annotations.NullMarked;
