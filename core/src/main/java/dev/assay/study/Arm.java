package dev.assay.study;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The settings of one agent loop or, in a recorded study, the factors that set an arm apart. */
public record Arm(
    @Nullable String model, @Nullable String system, @Nullable Map<String, JsonNode> factors) {}
