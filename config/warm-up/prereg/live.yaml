format: 1
question: Which classes does a live run load?
analysis: {resamples: 1000}
hypotheses:
  - {id: H1, statement: The share of right answers., estimate: accuracy(a)}
