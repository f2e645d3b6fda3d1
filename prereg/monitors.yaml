format: 1
question: Which monitor, with which operator, pays for its resets and tokens?
utility: {}
sensitivity: {}
hypotheses:
  - id: clock-pays
    statement: Re-grounding on a clock raises accuracy.
    estimate: accuracy(clock-reground) - accuracy(plain)
    predict: {above: 0}
    varies: [monitor, recovery]
  - id: operator
    statement: On a clock, re-grounding gives higher accuracy than compaction.
    estimate: accuracy(clock-reground) - accuracy(clock-compact)
    predict: {above: 0}
    varies: [recovery]
  - id: truncation
    statement: Truncating on a clock lowers accuracy.
    estimate: accuracy(clock-truncate) - accuracy(plain)
    predict: {below: 0}
    varies: [monitor, recovery]
  - id: timing
    statement: The trace monitor's resets gain more than as many random ones.
    estimate: accuracy(trace-reground) - accuracy(random-reground)
    predict: {above: 0}
    varies: [monitor]
  - id: fewer-resets
    statement: The trace monitor resets less often than the clock.
    estimate: resets(trace-reground) - resets(clock-reground)
    predict: {below: 0}
    varies: [monitor]
  - id: routed
    statement: A routed probe gives higher accuracy than the clock.
    estimate: accuracy(probe-reground) - accuracy(clock-reground)
    predict: {above: 0}
    varies: [probe, monitor]
  - id: break-even
    statement: The price of a reset at which the trace monitor and the clock are level, with tokens free.
    estimate: (accuracy(clock-reground) - accuracy(trace-reground)) / (resets(clock-reground) - resets(trace-reground))
    varies: [monitor]
