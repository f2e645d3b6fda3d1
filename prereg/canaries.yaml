format: 1
question: Which probes fire, and does carrying one change the accuracy that it is meant to watch?
analysis: {window: 5}
hypotheses:
  - id: trailer-silent
    statement: A fixed trailer fires in under a fifth of conversations.
    estimate: fire_rate(fired on trailer)
    predict: {below: 0.2}
  - id: lag-fires
    statement: Recalling earlier tickets fails in most conversations.
    estimate: fire_rate(fired on lag)
    predict: {above: 0.5}
  - id: checksum-rate
    statement: How often a running checksum fires.
    estimate: fire_rate(fired on checksum)
  - id: trap-rate
    statement: How often a question about a tag fires.
    estimate: fire_rate(fired on trap)
  - id: lag-beats-clock
    statement: Recalling tickets warns of the first error better than a clock does.
    estimate: f1(fired on lag) - f1(clock on lag)
    predict: {above: 0}
  - id: observer-heavy
    statement: Carrying three probes at once lowers accuracy.
    estimate: accuracy(ensemble) - accuracy(plain)
    predict: {below: 0}
    varies: [probe, monitor]
  - id: observer-light
    statement: Carrying a trailer changes accuracy by under three points.
    estimate: accuracy(trailer) - accuracy(plain)
    predict: {between: [-0.03, 0.03]}
    varies: [probe, monitor]
  - id: observer-passive
    statement: A quiz on a fork changes accuracy by under three points.
    estimate: accuracy(quiz) - accuracy(plain)
    predict: {between: [-0.03, 0.03]}
    varies: [monitor]
