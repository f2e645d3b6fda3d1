/** From intervals to verdicts: abstention, multiplicity, prerequisites and conjunctions. */
@NullMarked
package dev.assay.verdict;

import org.jspecify.annotations.NullMarked;
