package dev.assay.provider.spi;

import java.util.List;

/**
 * All that a model is told.
 *
 * @param seed the source of a simulated model's draws. It is different for every call, and says
 *     nothing about the task or the arm
 */
public record Request(List<Message> messages, long seed) {}
