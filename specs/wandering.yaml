# Detectors replayed on synthetic traces, which data/wandering/generate.py wrote. No agent made them.
format: 1
study: wandering
prereg: ../prereg/wandering.yaml
recorded:
  - file: ../data/wandering/traces.jsonl
    format: messages
    columns: {task: instance_id}
    join: {file: ../data/wandering/traces-labels.csv, columns: {correct: label}}
    arm: synthetic
  - file: ../data/wandering/pilot.jsonl
    format: messages
    columns: {task: instance_id}
    join: {file: ../data/wandering/pilot-labels.csv, columns: {correct: label}}
    arm: synthetic
    pilot: true
arms:
  synthetic: {}
signals:
  # A closing call would raise the entropy of every trace that finishes.
  entropy: {kind: tool-entropy, window: 10, below: 0.5, ignore: [finish]}
  phrases: {kind: phrases, patterns: [check again, another look, maybe the cause]}
  range: {kind: column, column: ranges_per_turn, at_least: 0.5}
  either: {kind: any, of: [entropy, phrases]}
  clock: {kind: clock, at: 15}
documents: [../docs/reference/studies.md]
