# Monitors × operators, on the simulated model. docs/reference/studies.md reads the results.
format: 1
study: monitors
prereg: ../prereg/monitors.yaml
tasks:
  - {family: registers, count: 50}
  - {family: coding, count: 50}
models:
  # At its defaults the model errs on the first turn or two, which leaves nothing to foresee.
  sim: {provider: simulated, recall: 1, middle: 0.9, half_length: 8000}
arms:
  plain: {}
  clock-compact: {monitor: clock, recovery: compact}
  clock-truncate: {monitor: clock, recovery: truncate}
  clock-reground: {monitor: clock, recovery: reground}
  clock-replay: {monitor: clock, recovery: replay}
  clock-remind: {monitor: clock, recovery: remind}
  context-compact: {monitor: context, recovery: compact}
  context-reground: {monitor: context, recovery: reground}
  trace-compact: {monitor: trace, recovery: compact}
  trace-reground: {monitor: trace, recovery: reground}
  quiz-compact: {monitor: {kind: quiz, at_least: {top: 0.5}}, recovery: compact}
  quiz-reground: {monitor: {kind: quiz, at_least: {top: 0.5}}, recovery: reground}
  probe-compact: {probe: {routing: labelled}, monitor: probe, recovery: compact}
  probe-reground: {probe: {routing: labelled}, monitor: probe, recovery: reground}
  random-compact: {monitor: {kind: random, match: trace-compact}, recovery: compact}
  random-reground: {monitor: {kind: random, match: trace-reground}, recovery: reground}
documents: [../docs/reference/studies.md]
