format: 1
question: On synthetic traces, do simple detectors warn that a trace will fail, and better than a clock does?
hypotheses:
  - id: entropy-recall
    statement: Tool entropy flags most failures.
    estimate: recall(entropy on synthetic)
    predict: {above: 0.5}
  - id: entropy-false-alarms
    statement: It flags under a quarter of the successes.
    estimate: false_positive_rate(entropy on synthetic)
    predict: {below: 0.25}
  - id: entropy-lead
    statement: Where it flags a failure, it does so over three turns before the end.
    estimate: lead(entropy on synthetic)
    predict: {above: 3}
  - id: phrases-false-alarms
    statement: Replayed on every turn, the phrases flag over a quarter of the successes.
    estimate: false_positive_rate(phrases on synthetic)
    predict: {above: 0.25}
  - id: either-adds
    statement: Adding the phrases to entropy catches more failures.
    estimate: recall(either on synthetic) - recall(entropy on synthetic)
    predict: {above: 0}
  - id: entropy-beats-clock
    statement: Tool entropy has a higher F1 than a clock.
    estimate: f1(entropy on synthetic) - f1(clock on synthetic)
    predict: {above: 0}
  - id: range-beats-clock
    statement: The imported series has a higher F1 than a clock.
    estimate: f1(range on synthetic) - f1(clock on synthetic)
    predict: {above: 0}
caveats:
  - id: synthetic
    text: The traces are synthetic, and say nothing about a real agent.
    for: [entropy-recall, entropy-false-alarms, entropy-lead, phrases-false-alarms, either-adds, entropy-beats-clock, range-beats-clock]
