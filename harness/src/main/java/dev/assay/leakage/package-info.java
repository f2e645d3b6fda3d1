/** Finds answer keys in templates, before anything is frozen or sent. */
@NullMarked
package dev.assay.leakage;

import org.jspecify.annotations.NullMarked;
