# The launcher runs a copy of this study once, to learn which classes to archive.
format: 1
study: simulated
prereg: ../prereg/simulated.yaml
tasks:
  - {family: registers, count: 12, turns: 3}
models:
  sim: {provider: simulated}
arms:
  a: {}
  b: {system: Be careful.}
