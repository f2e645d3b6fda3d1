format: 1
question: Which classes does a run load?
analysis: {resamples: 1000}
hypotheses:
  - id: H1
    statement: The prompt raises accuracy.
    estimate: accuracy(b) - accuracy(a)
    predict: {above: 0}
    varies: [system]
