/**
 * Checks the syntax of Python 3.11, and notes what the code defines, binds and calls. It runs
 * nothing.
 */
@NullMarked
package dev.assay.family.coding.python;

import org.jspecify.annotations.NullMarked;
