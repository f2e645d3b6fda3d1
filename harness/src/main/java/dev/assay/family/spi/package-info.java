/**
 * The extension point for task families. These types hold answer keys, so no agent may see them.
 */
@NullMarked
package dev.assay.family.spi;

import org.jspecify.annotations.NullMarked;
