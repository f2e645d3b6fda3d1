package dev.assay.ledger;

import java.util.SortedMap;

/**
 * One attempt at a study. Resuming it, or repeating a deterministic one, is the same attempt.
 *
 * @param number from 1; pilots are numbered apart
 * @param deterministic whether the lock and inputs alone decide every outcome
 * @param inputs the digest of each file that it read
 */
public record Attempt(
    int number, int look, boolean pilot, boolean deterministic, SortedMap<String, String> inputs) {}
