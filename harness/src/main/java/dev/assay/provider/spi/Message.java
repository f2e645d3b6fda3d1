package dev.assay.provider.spi;

import com.fasterxml.jackson.annotation.JsonProperty;

/** One message of a conversation. */
public record Message(Role role, String content) {
  /** Who wrote a message. */
  public enum Role {
    @JsonProperty("system")
    SYSTEM,
    @JsonProperty("user")
    USER,
    @JsonProperty("assistant")
    ASSISTANT
  }
}
