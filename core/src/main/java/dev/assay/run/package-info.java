/** The run folder, and the plan that every stage follows. */
@NullMarked
package dev.assay.run;

import org.jspecify.annotations.NullMarked;
