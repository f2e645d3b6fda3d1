package dev.assay.lane;

import dev.assay.provider.Models;
import dev.assay.study.Spec;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** One of a model's {@code concurrency} lanes. */
public record Lane(String model, int index, int of) {

  /** Every lane of a spec, some of which may be dealt nothing. */
  public static List<Lane> all(Spec spec) {
    List<Lane> lanes = new ArrayList<>();
    for (String model :
        spec.arms().keySet().stream()
            .flatMap(arm -> spec.modelsOf(arm).stream())
            .distinct()
            .sorted()
            .toList()) {
      int count = Models.spec(spec, model).concurrency();
      IntStream.range(0, count).forEach(index -> lanes.add(new Lane(model, index, count)));
    }
    return lanes;
  }
}
