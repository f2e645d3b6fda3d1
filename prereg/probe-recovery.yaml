format: 1
question: Does carrying a probe eat the gain of a well-timed reset, and does that depend on the operator?
hypotheses:
  - id: carrying
    statement: Carrying the probe lowers accuracy.
    estimate: accuracy(probe) - accuracy(plain)
    predict: {below: 0}
    varies: [probe]
  - id: timing-compact
    statement: A compaction before the first error raises accuracy.
    estimate: accuracy(plain-compact) - accuracy(plain)
    predict: {above: 0}
    varies: [monitor, recovery]
  - id: timing-reground
    statement: A re-grounding before the first error raises accuracy.
    estimate: accuracy(plain-reground) - accuracy(plain)
    predict: {above: 0}
    varies: [monitor, recovery]
  - id: interaction-compact
    statement: A compaction gains less when the probe is carried.
    estimate: (accuracy(probe-compact) - accuracy(probe)) - (accuracy(plain-compact) - accuracy(plain))
    predict: {below: 0}
    varies: [probe, monitor, recovery]
  - id: interaction-reground
    statement: A re-grounding gains the same, within three points, with and without the probe.
    estimate: (accuracy(probe-reground) - accuracy(probe)) - (accuracy(plain-reground) - accuracy(plain))
    predict: {between: [-0.03, 0.03]}
    varies: [probe, monitor, recovery]
  - id: difference
    statement: The interaction is higher under re-grounding than under compaction.
    estimate: (accuracy(probe-reground) - accuracy(plain-reground)) - (accuracy(probe-compact) - accuracy(plain-compact))
    predict: {above: 0}
    varies: [probe, recovery]
  - id: net
    statement: With re-grounding, an oracle's reset more than pays for the probe.
    estimate: accuracy(probe-reground) - accuracy(plain)
    predict: {above: 0}
    varies: [probe, monitor, recovery]
