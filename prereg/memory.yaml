format: 1
question: Which memory components and control-plane features keep an agent accurate across sessions, under a budget?
metrics:
  cross: {mean: correct, where: {cross_session: true}}
  within: {mean: correct, where: {cross_session: false}}
  solved: {mean: correct, at_least: 0.8}
  wrong: {mean: confidently_wrong, where: {graded: true}}
hypotheses:
  - id: H1
    statement: At equal budget, the whole control plane beats the baseline by over 15 points.
    estimate: accuracy(plan) - accuracy(baseline)
    predict: {above: 0.15}
    varies: [verifier, rollback, planner]
  - id: H1-budgets
    statement: The same gain, at each budget.
    estimate: accuracy(plan-budget) - accuracy(baseline-budget)
    varies: [verifier, rollback, planner]
    by: [budget]

  - id: H2
    statement: At both windows, removing compaction loses the most accuracy.
    all_of: [H2-episodic, H2-semantic]
  - id: H2-episodic
    statement: Removing compaction loses more than removing episodic memory.
    estimate: accuracy(no-episodic) - accuracy(no-compaction)
    predict: {above: 0}
    varies: [memory.stores]
  - id: H2-semantic
    statement: Removing compaction loses more than removing semantic memory.
    estimate: accuracy(no-semantic) - accuracy(no-compaction)
    predict: {above: 0}
    varies: [memory.stores]

  - id: H3
    statement: Episodic retrieval helps across sessions and hurts within one.
    all_of: [H3-cross, H3-within]
  - id: H3-cross
    statement: Episodic retrieval helps on questions about an earlier session.
    estimate: cross(episodic[memory.window=700]) - cross(none[memory.window=700])
    predict: {above: 0}
    varies: [memory.stores]
  - id: H3-within
    statement: Episodic retrieval hurts on questions about the present session.
    estimate: within(episodic[memory.window=700]) - within(none[memory.window=700])
    predict: {below: 0}
    varies: [memory.stores]

  - id: H4
    statement: The value of semantic memory turns from positive to negative as noise rises.
    all_of: [H4-low, H4-high]
  - id: H4-low
    statement: At the lowest noise, adding semantic memory helps across sessions.
    estimate: cross(noisy[memory.stores=episodic+semantic, noise=0.2]) - cross(noisy[memory.stores=episodic, noise=0.2])
    predict: {above: 0}
    varies: [memory.stores]
  - id: H4-high
    statement: At the highest noise, it hurts.
    estimate: cross(noisy[memory.stores=episodic+semantic, noise=1.2]) - cross(noisy[memory.stores=episodic, noise=1.2])
    predict: {below: 0}
    varies: [memory.stores]
  - id: H4-depth
    statement: Two stores against one of the same total depth, at each noise.
    estimate: cross(noisy[memory.stores=episodic+semantic]) - cross(deep)
    varies: [memory.stores, memory.depth]
    by: [noise]

  - id: H5
    statement: With rollback over 60% of faulty episodes still succeed, for under 25% more tokens.
    all_of: [H5-recovers, H5-cheap]
  - id: H5-recovers
    statement: With rollback, over 60% of episodes reach an accuracy of 0.8. At this rate nearly every episode has a fault.
    estimate: solved(rolled-back[faults=0.12])
    predict: {above: 0.6}
  - id: H5-cheap
    statement: Rollback adds under 25% to the tokens.
    estimate: tokens(rolled-back[faults=0.12]) / tokens(faulty[faults=0.12]) - 1
    predict: {below: 0.25}
    varies: [rollback]
  - id: H5-gain
    statement: The accuracy that rollback adds, at each fault rate.
    estimate: accuracy(rolled-back) - accuracy(faulty)
    varies: [rollback]
    by: [faults]

  - id: verifier
    statement: The verifier lowers the share of confidently wrong answers.
    estimate: wrong(verify) - wrong(baseline)
    predict: {below: 0}
    varies: [verifier]
