/** Which arm is worth most, once its resets and tokens have a price. */
@NullMarked
package dev.assay.pricing;

import org.jspecify.annotations.NullMarked;
