/**
 * What stands between a conversation and a provider: retries, pacing, the cost cap and stopping.
 */
@NullMarked
package dev.assay.call;

import org.jspecify.annotations.NullMarked;
