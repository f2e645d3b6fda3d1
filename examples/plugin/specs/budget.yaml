# A study that needs the plug-in beside it. The model is simulated.
format: 1
study: budget
prereg: ../prereg/budget.yaml
tasks:
  - {family: registers, count: 40, turns: 12}
models:
  sim: {provider: simulated}
arms:
  plain: {}
  budgeted: {monitor: {kind: budget, tokens: 1500}, recovery: reground}
