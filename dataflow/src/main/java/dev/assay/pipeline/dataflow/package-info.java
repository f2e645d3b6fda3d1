/** Runs studies on Google Cloud Dataflow, with their folders in Cloud Storage. */
@NullMarked
package dev.assay.pipeline.dataflow;

import org.jspecify.annotations.NullMarked;
