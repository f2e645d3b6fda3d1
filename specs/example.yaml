# A small study on the simulated model. Its finished run is in runs/example, for auditors to try.
format: 1
study: example
prereg: ../prereg/example.yaml
tasks:
  - {family: registers, count: 24, turns: 8}
models:
  sim: {provider: simulated}
arms:
  plain: {}
  reset: {monitor: {kind: clock, every: 3}, recovery: reground}
