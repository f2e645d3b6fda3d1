/** A run's report.html, which follows from its folder alone. */
@NullMarked
package dev.assay.report;

import org.jspecify.annotations.NullMarked;
