# The launcher runs a copy of this study once, against a server of its own at PORT.
format: 1
study: live
prereg: ../prereg/live.yaml
tasks:
  - {family: dataset, file: ../sums.jsonl, grader: number, turns: [{input: '{{q}}', key: a}, {input: 'Are you sure?', key: a}]}
models:
  served: {provider: openai, model: any, base_url: "http://127.0.0.1:PORT/v1", concurrency: 1}
arms:
  a: {}
