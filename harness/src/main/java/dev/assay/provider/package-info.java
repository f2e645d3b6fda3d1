/** The models of a spec. */
@NullMarked
package dev.assay.provider;

import org.jspecify.annotations.NullMarked;
