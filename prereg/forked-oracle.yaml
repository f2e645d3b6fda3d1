format: 1
question: What does a reset just before the first error gain, beyond the luck of a second try?
hypotheses:
  - id: luck
    statement: Playing on from just before the first error, with no reset, raises accuracy.
    estimate: accuracy(retry) - accuracy(plain)
    predict: {above: 0}
    varies: [monitor]
  - id: compact
    statement: A compaction there does better than the second try alone.
    estimate: accuracy(compact) - accuracy(retry)
    predict: {above: 0}
    varies: [recovery]
  - id: reground
    statement: A re-grounding there does better than the second try alone.
    estimate: accuracy(reground) - accuracy(retry)
    predict: {above: 0}
    varies: [recovery]
  - id: net
    statement: With re-grounding, an oracle's reset more than pays for carrying a probe.
    estimate: accuracy(probe-reground) - accuracy(plain)
    predict: {above: 0}
    varies: [probe, monitor, recovery]
  - id: best
    statement: The best two re-groundings of a search do better than no reset, on fresh draws.
    estimate: accuracy(best) - accuracy(plain)
    predict: {above: 0}
    varies: [monitor, recovery]
  - {id: compact-gain, statement: The whole gain of the compacting oracle., estimate: accuracy(compact) - accuracy(plain), varies: [monitor, recovery]}
  - {id: reground-gain, statement: The whole gain of the re-grounding oracle., estimate: accuracy(reground) - accuracy(plain), varies: [monitor, recovery]}
