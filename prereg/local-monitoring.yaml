format: 1
question: Does a perfectly timed reset help a small trained model, beyond the luck of a second try?
hypotheses:
  - {id: plain, statement: The accuracy with no reset., estimate: accuracy(plain)}
  - id: luck
    statement: Trying the first failed turn again, with no reset, raises accuracy.
    estimate: accuracy(retry) - accuracy(plain)
    predict: {above: 0}
    varies: [monitor]
  - id: reset
    statement: Restarting from the user's messages just before that turn does better than only trying again.
    estimate: accuracy(replay) - accuracy(retry)
    predict: {above: 0}
    varies: [recovery]
  - {id: warned, statement: The share of failures that the context's growth warned of., estimate: recall(growth on plain)}
