# Probe × timing × operator, on the simulated model. docs/reference/studies.md reads the results.
format: 1
study: probe-recovery
prereg: ../prereg/probe-recovery.yaml
tasks:
  - {family: coding, count: 100}
models:
  # At its defaults the model errs on the first turn or two, which leaves nothing to foresee.
  sim: {provider: simulated, recall: 1, middle: 0.9, half_length: 8000}
arms:
  plain: {}
  probe: {probe: escalating_ledger}
  plain-compact:
    monitor: {kind: oracle, from: plain}
    recovery: compact
    privileged: It is told the turn on which the plain arm first erred.
  plain-reground:
    monitor: {kind: oracle, from: plain}
    recovery: reground
    privileged: It is told the turn on which the plain arm first erred.
  probe-compact:
    probe: escalating_ledger
    monitor: {kind: oracle, from: plain}
    recovery: compact
    privileged: It is told the turn on which the plain arm first erred.
  probe-reground:
    probe: escalating_ledger
    monitor: {kind: oracle, from: plain}
    recovery: reground
    privileged: It is told the turn on which the plain arm first erred.
documents: [../docs/reference/studies.md]
