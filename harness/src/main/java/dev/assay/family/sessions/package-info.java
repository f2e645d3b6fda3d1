/**
 * The multi-session family, in which some questions need facts from before the context was cleared.
 */
@NullMarked
package dev.assay.family.sessions;

import org.jspecify.annotations.NullMarked;
