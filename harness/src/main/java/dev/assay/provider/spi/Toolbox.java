package dev.assay.provider.spi;

import java.util.List;

/**
 * The tools that go with a request.
 *
 * @param callable false when they only explain the earlier messages, and the reply must be text
 */
public record Toolbox(List<Tool> tools, boolean callable) {}
