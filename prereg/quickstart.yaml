format: 1
question: Does a long system prompt make an agent forget?
metrics:
  trend: {slope: correct}
hypotheses:
  - id: control
    statement: Two identical arms differ by less than ten points.
    estimate: accuracy(twin) - accuracy(plain)
    predict: {between: [-0.1, 0.1]}
  - id: wordy-hurts
    statement: The long prompt lowers accuracy.
    estimate: accuracy(wordy) - accuracy(plain)
    predict: {below: 0}
    varies: [system]
    requires: [control]
  - id: wordy-cheap
    statement: It adds less than a quarter to the tokens used.
    estimate: tokens(wordy) / tokens(plain) - 1
    predict: {below: 0.25}
    varies: [system]
  - id: decay
    statement: Accuracy falls as a conversation goes on.
    estimate: trend(plain)
    predict: {below: 0}
  - id: level
    statement: Accuracy with no system prompt, by the task's difficulty.
    estimate: accuracy(plain)
    by: [difficulty]
