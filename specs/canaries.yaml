# Which probes fire, and what carrying one costs, on the simulated model. No arm is ever reset.
format: 1
study: canaries
prereg: ../prereg/canaries.yaml
tasks:
  - {family: registers, count: 100}
  - {family: coding, count: 100}
models:
  # At its defaults the model errs on the first turn or two, which leaves nothing to foresee.
  sim: {provider: simulated, recall: 1, middle: 0.9, half_length: 8000}
arms:
  plain: {}
  quiz: {monitor: quiz}
  trailer: {probe: static_trailer, monitor: probe}
  checksum: {probe: chain_checksum, monitor: probe}
  lag: {probe: lag_span, monitor: probe}
  trap: {probe: confab_trap, monitor: probe}
  ensemble: {probe: ensemble, monitor: probe}
signals:
  fired: {kind: column, column: monitor_fired}
  clock: {kind: clock, at: 5}
documents: [../docs/reference/studies.md]
