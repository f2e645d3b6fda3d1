package dev.assay.scene;

/**
 * One finished turn.
 *
 * @param task the task's own text
 * @param sent the whole user message
 * @param reply the agent's answer, without a probe's lines
 */
public record Exchange(String task, String sent, String reply) {}
