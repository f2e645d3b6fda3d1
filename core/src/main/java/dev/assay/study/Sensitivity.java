package dev.assay.study;

import java.util.List;

/**
 * The registered question of which verdicts rest on a few tasks.
 *
 * @param leaveOut tasks that are left out together, each as FAMILY/ID or as an id that only one has
 * @param mostInfluential whether each row's most influential task or cluster is left out in turn
 */
public record Sensitivity(List<String> leaveOut, boolean mostInfluential) {}
