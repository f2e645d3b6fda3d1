/** Small files, read and written whole. */
@NullMarked
package dev.assay.file;

import org.jspecify.annotations.NullMarked;
