/** Drafts a study from recorded files, without showing or using any outcome. */
@NullMarked
package dev.assay.draft;

import org.jspecify.annotations.NullMarked;
