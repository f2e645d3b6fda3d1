/** Conversations in which the user revises what is wanted, and only the last reply counts. */
@NullMarked
package dev.assay.family.intent;

import org.jspecify.annotations.NullMarked;
