# A Pydantic AI agent on a local model. docs/guides/python.md says how to run it.
format: 1
study: products
prereg: ../prereg/products.yaml
tasks:
  - {family: dataset, file: ../data/products.csv, id: id, input: "{{question}}", key: answer, grader: number, pilot: 2}
models:
  calculator:
    provider: command
    command: [python3, ../pydantic_agent.py]
    files: [../pydantic_agent.py]
    max_tokens: 48
    concurrency: 1
arms:
  plain: {}
  reminded: {input: "{{input}} Use the multiply tool."}
