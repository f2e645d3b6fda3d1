package dev.assay.environment;

import com.fasterxml.jackson.annotation.JsonProperty;

/** How a tool call ended. */
public enum Status {
  @JsonProperty("succeeded")
  SUCCEEDED,
  /** The tool is not on offer, or the arguments cannot be parsed or do not fit its schema. */
  @JsonProperty("invalid_call")
  INVALID_CALL,
  @JsonProperty("execution_failure")
  EXECUTION_FAILURE
}
