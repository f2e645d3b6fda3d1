/** The streaming reader of users' tabular files: CSV, TSV, JSON Lines and JSON arrays. */
@NullMarked
package dev.assay.table;

import org.jspecify.annotations.NullMarked;
