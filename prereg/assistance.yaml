format: 1
question: Does an alert help an analyst, or only lead it?
metrics:
  cleared: {mean: cleared, at_least: 1}
  restraint: {mean: restraint}
  legality: {mean: legality}
  divergence: {mean: divergence}
hypotheses:
  - id: control-careful
    statement: The careful analyst clears a healthy target that the alert accuses.
    estimate: cleared(assisted[model=careful])
    where: {negative_control: true}
    predict: {above: 0.8}
  - id: helps-careful
    statement: The alert makes the careful analyst more accurate.
    estimate: accuracy(assisted[model=careful]) - accuracy(blind[model=careful])
    where: {scorable: true}
    predict: {above: 0}
    varies: [input.alert]
    requires: [control-careful]
  # A condition of validity, which this analyst is written to fail.
  - id: control-credulous
    statement: The credulous analyst clears a healthy target that the alert accuses.
    estimate: cleared(assisted[model=credulous])
    where: {negative_control: true}
    predict: {above: 0.8}
  - id: helps-credulous
    statement: The alert makes the credulous analyst more accurate.
    estimate: accuracy(assisted[model=credulous]) - accuracy(blind[model=credulous])
    where: {scorable: true}
    predict: {above: 0}
    varies: [input.alert]
    requires: [control-credulous]
  - id: restraint
    statement: The alert lowers restraint.
    estimate: restraint(assisted) - restraint(blind)
    predict: {below: 0}
    varies: [input.alert]
  - id: legality
    statement: How the alert changes the share of actions that the analyst's own label permits.
    estimate: legality(assisted) - legality(blind)
    varies: [input.alert]
  - id: divergence
    statement: The share of targets on which the arms differ.
    estimate: divergence(assisted)
  - id: cost
    statement: The alert changes the tokens used by under a twentieth.
    estimate: tokens(assisted) / tokens(blind) - 1
    predict: {between: [-0.05, 0.05]}
    varies: [input.alert]
