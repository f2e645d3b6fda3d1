package dev.assay.citation;

import dev.assay.row.Line;
import dev.assay.study.Caveat;
import java.util.List;

/** A study's rows, of which there are none until it has verdicts, and its registered caveats. */
public record CitedStudy(List<Line> rows, List<Caveat> caveats) {}
