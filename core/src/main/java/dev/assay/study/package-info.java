/** A study as typed records: its spec and its pre-registration. */
@NullMarked
package dev.assay.study;

import org.jspecify.annotations.NullMarked;
