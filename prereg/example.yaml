format: 1
question: Does restarting an agent from its task's state every third turn help it?
analysis: {resamples: 2000}
hypotheses:
  - id: helps
    statement: The resets raise accuracy.
    estimate: accuracy(reset) - accuracy(plain)
    predict: {above: 0}
    varies: [monitor, recovery]
  - id: saves
    statement: They use fewer tokens.
    estimate: tokens(reset) / tokens(plain) - 1
    predict: {below: 0}
    varies: [monitor, recovery]
