/**
 * A stand-in for a language model: it forgets as its context grows, and knows only what it reads.
 */
@NullMarked
package dev.assay.provider.simulated;

import org.jspecify.annotations.NullMarked;
