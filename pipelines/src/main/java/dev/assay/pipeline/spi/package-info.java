/**
 * The extension point for Beam runners. Those but the DirectRunner are add-ons, built on request.
 */
@NullMarked
package dev.assay.pipeline.spi;

import org.jspecify.annotations.NullMarked;
