package dev.assay.study;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;

/** Text that a write-up must carry when it cites one of these hypotheses. */
public record Caveat(String id, String text, @JsonProperty("for") List<String> hypotheses) {}
