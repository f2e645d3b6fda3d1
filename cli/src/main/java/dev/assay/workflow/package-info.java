/** What each command does, apart from how it is typed and shown. */
@NullMarked
package dev.assay.workflow;

import org.jspecify.annotations.NullMarked;
