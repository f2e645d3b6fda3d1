package dev.assay.scene;

import dev.assay.environment.Status;

/**
 * One call of a tool, and how it ended.
 *
 * @param arguments as the agent wrote them
 * @param content the result, as the agent was shown it
 */
public record ToolUse(String name, String arguments, Status status, String content) {}
