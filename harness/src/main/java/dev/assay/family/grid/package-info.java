/** Generates tasks in which an agent follows objects that are moved around a grid. */
@NullMarked
package dev.assay.family.grid;

import org.jspecify.annotations.NullMarked;
