package dev.assay.governance.prose;

import java.util.List;
import java.util.Set;

/**
 * Holds one sentence, heading or table row of a write-up, with its citations and quote markers.
 *
 * @param file the write-up, or a file that it includes
 * @param line where it starts, counted from 1
 * @param text what a reader sees, without citations and markers; " | " separates a table's cells
 * @param quotedClaims the ids of the forbidden claims that it may quote
 */
public record Sentence(
    String file, long line, String text, List<Citation> citations, Set<String> quotedClaims) {}
