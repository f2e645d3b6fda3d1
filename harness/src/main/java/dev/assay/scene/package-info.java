/** A conversation as monitors and recovery operators see it. It holds no answer key. */
@NullMarked
package dev.assay.scene;

import org.jspecify.annotations.NullMarked;
