/** Earlier revisions of the simulated model, which frozen studies still use. */
@NullMarked
package dev.assay.provider.simulated.compat;

import org.jspecify.annotations.NullMarked;
