format: 1
question: Does a reminder of its tool help the agent to multiply?
metrics:
  uses: {sum: tool_uses}
hypotheses:
  - id: helps
    statement: The reminder raises accuracy.
    estimate: accuracy(reminded) - accuracy(plain)
    predict: {above: 0}
    varies: [input]
  - id: uses
    statement: How often the reminded agent uses its tool on a task.
    estimate: uses(reminded)
