/** Cases of frozen evidence, whose truth follows from a domain's rules. */
@NullMarked
package dev.assay.family.evidence;

import org.jspecify.annotations.NullMarked;
