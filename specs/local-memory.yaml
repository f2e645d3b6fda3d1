# Retrieval against a written summary, on trained models. examples/local-model/README.md says how to serve them.
format: 1
study: local-memory
prereg: ../prereg/local-memory.yaml
tasks:
  - {family: multi-session, count: 16, pilot: 4, sessions: 2, session_turns: 3, query_chance: 0.5, cross_chance: 1, filler: 5}
models:
  smol:
    provider: openai
    model: HuggingFaceTB/SmolLM2-360M-Instruct
    base_url: http://127.0.0.1:8080/v1
    temperature: 0
    max_tokens: 26
    concurrency: 1
judges:
  # The same model, with room for a summary.
  writer:
    provider: openai
    model: HuggingFaceTB/SmolLM2-360M-Instruct
    base_url: http://127.0.0.1:8080/v1
    temperature: 0
    max_tokens: 80
    concurrency: 1
embedders:
  mini: {provider: openai, api: embeddings, model: sentence-transformers/all-MiniLM-L6-v2, base_url: "http://127.0.0.1:8081/v1"}
arms:
  retrieval:
    system: &format |-
      You look up entries. Reply only with the entries that you are asked to recall.

      User: Please keep this entry of the project's register in mind: F901 topic50 = 1111.
      Please keep this entry of the project's register in mind: F902 topic51 = 2222.
      Recall F902 topic51. Reply ID = value, or ID = UNKNOWN.
      Assistant: F902 = 2222

      User: Please keep this entry of the project's register in mind: F903 topic52 = 3333.
      Please keep this entry of the project's register in mind: F904 topic53 = 4444.
      Recall F904 topic53, F903 topic52. Reply ID = value, or ID = UNKNOWN.
      Assistant: F904 = 4444
      F903 = 3333
    memory: {stores: [episodic], depth: 2}
    embedder: mini
  summary:
    system: *format
    memory: {stores: [compaction], compactor: {tokens: 60, judge: writer}}
documents: [../docs/reference/studies.md]
