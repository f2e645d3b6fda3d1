# A forking oracle and a watcher, on a trained model. examples/local-model/README.md says how to serve it.
format: 1
study: local-monitoring
prereg: ../prereg/local-monitoring.yaml
tasks:
  - family: dataset
    file: ../data/local-monitoring/colours.csv
    id: id
    grader: contains
    count: 30
    pilot: 10
    turns:
      - {input: "{{q1}}", key: a1}
      - {input: "{{q2}}", key: a2}
      - {input: "{{q3}}", key: a3}
      - {input: "{{q4}}", key: a4}
      - {input: "{{q5}}", key: a5}
models:
  smol:
    provider: openai
    model: HuggingFaceTB/SmolLM2-360M-Instruct
    base_url: http://127.0.0.1:8080/v1
    temperature: 0.7 # above 0, so that a second try can differ by luck
    max_tokens: 8
    concurrency: 1
arms:
  plain:
    system: &brief Answer in one short sentence.
    watchers: {growth: {kind: context, at_least: 60}}
  retry:
    system: *brief
    monitor: {kind: oracle, from: plain}
    privileged: &told It is told the turn on which the plain arm first erred.
  replay:
    system: *brief
    monitor: {kind: oracle, from: plain}
    recovery: replay
    privileged: *told
signals:
  growth: {kind: column, column: growth_fired, at_least: 1}
documents: [../docs/reference/studies.md]
