package dev.assay.task;

import dev.assay.outcome.TaskInfo;
import java.util.List;

/**
 * Everything that an arm may know about a task.
 *
 * @param briefing the rules, which open the first user message; may be empty
 * @param turns the user's message on each turn
 */
public record Task(TaskInfo info, String briefing, List<String> turns) {}
