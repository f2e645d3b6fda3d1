package dev.assay.study;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The settings of one agent loop or, in a recorded study, the factors that set an arm apart. */
public record Arm(
    @Nullable String model,
    @Nullable Prompt system,
    @Nullable Prompt input,
    @Nullable String privileged,
    @Nullable Map<String, JsonNode> factors) {}
