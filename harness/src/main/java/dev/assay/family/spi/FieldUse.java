package dev.assay.family.spi;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What one turn of a task set does with the tasks' fields.
 *
 * @param pointer to the turn's template, from the task set's entry in the spec
 * @param shown the fields that the template names
 * @param key the field that holds the turn's key
 */
public record FieldUse(String pointer, Set<String> shown, @Nullable String key) {}
