/** The user's own agent, in any language, as a subprocess. */
@NullMarked
package dev.assay.provider.command;

import org.jspecify.annotations.NullMarked;
