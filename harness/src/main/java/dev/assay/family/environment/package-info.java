/**
 * The {@code environment} family: tasks that are done with tools, and graded on what the calls did.
 */
@NullMarked
package dev.assay.family.environment;

import org.jspecify.annotations.NullMarked;
