# What a perfectly timed reset gains, on the calibrated simulated model. docs/reference/studies.md reads the results.
format: 1
study: forked-oracle
prereg: ../prereg/forked-oracle.yaml
tasks:
  - {family: coding, count: 100}
models:
  sim: {provider: simulated, preset: calibrated}
arms:
  plain: {}
  probe: {probe: escalating_ledger}
  retry: # forks with no reset, and so gains only by the luck of a second try
    monitor: {kind: oracle, from: plain}
    privileged: &told It is told the turn on which its reference arm first erred.
  compact: {monitor: {kind: oracle, from: plain}, recovery: compact, privileged: *told}
  reground: {monitor: {kind: oracle, from: plain}, recovery: reground, privileged: *told}
  probe-reground:
    probe: escalating_ledger
    monitor: {kind: oracle, from: probe}
    recovery: reground
    privileged: *told
  best:
    monitor: {kind: schedule, from: plain, continuations: 4}
    recovery: reground
    privileged: It chooses its resets by the grades of trial runs.
documents: [../docs/reference/studies.md]
