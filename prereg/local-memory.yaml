format: 1
question: Does a small trained model recall more from retrieved facts than from a summary that it wrote?
hypotheses:
  - id: retrieval-wins
    statement: Retrieving the two nearest facts is more accurate than keeping a short summary.
    estimate: accuracy(retrieval) - accuracy(summary)
    predict: {above: 0}
    varies: [memory, embedder]
  - id: retrieval
    statement: The share of questions that the model answers rightly with retrieval.
    estimate: accuracy(retrieval)
  - id: summary
    statement: The share that it answers rightly with its summary.
    estimate: accuracy(summary)
