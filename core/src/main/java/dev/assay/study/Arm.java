package dev.assay.study;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.spi.Settings;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The settings of one agent loop or, in a recorded study, the factors that set an arm apart. */
public record Arm(
    @Nullable String model,
    @Nullable Prompt system,
    @Nullable Prompt input,
    @Nullable Settings probe,
    @Nullable Choice monitor,
    @Nullable Choice recovery,
    @Nullable Settings memory,
    @Nullable Long budget,
    @Nullable String planner,
    @Nullable Settings verifier,
    @Nullable Double faults,
    @Nullable Settings rollback,
    @Nullable String privileged,
    @Nullable Map<String, JsonNode> factors) {}
