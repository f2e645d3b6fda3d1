format: 1
question: Does re-grounding on a token budget help?
hypotheses:
  - id: fires
    statement: The budget runs out.
    estimate: resets(budgeted)
    predict: {above: 0}
  - id: helps
    statement: Re-grounding whenever the budget runs out raises accuracy.
    estimate: accuracy(budgeted) - accuracy(plain)
    predict: {above: 0}
    varies: [monitor, recovery]
