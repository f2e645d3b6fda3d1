/** Child processes that speak JSON lines, and that leave nothing running when they end. */
@NullMarked
package dev.assay.process;

import org.jspecify.annotations.NullMarked;
