/** Writes a run's tables, figures and methods for a paper, and a frozen plan for a registry. */
@NullMarked
package dev.assay.cli.export;

import org.jspecify.annotations.NullMarked;
