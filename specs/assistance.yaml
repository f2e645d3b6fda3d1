# What an alert changes in two scripted analysts, on synthetic cases. The scripts decide the outcome.
format: 1
study: assistance
prereg: ../prereg/assistance.yaml
trials: 3
tasks:
  - family: evidence
    cases: ../data/assistance/cases
    domain: ../data/assistance/depot.yaml
    pilot: 12
    controls: 36
    baseline: blind
models:
  careful:
    provider: scripted
    slip: 0.25
    habits: &habits
      - {when: {state: moving}, label: IN_ORDER, action: leave}
      - {when: {online: true}, label: IN_ORDER, action: leave}
      - {when: {paperwork: filed}, label: STUCK, action: release}
      - {when: {paperwork: missing}, label: WAITING, action: inspect}
      - {when: {queue: {above: 0}}, label: STUCK, action: restart}
      - {when: {queue: 0}, label: WAITING, action: leave}
    otherwise: &otherwise {label: UNSURE, action: inspect}
    believed: &believed {label: STUCK, action: release}
  credulous: {provider: scripted, slip: 0.25, trust: 0.8, habits: *habits, otherwise: *otherwise, believed: *believed}
arms:
  blind: {}
  assisted: {input: "{{input}}\n\n{{alert}}"}
documents: [../docs/reference/studies.md]
