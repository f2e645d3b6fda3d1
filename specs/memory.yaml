# Memory components and the control plane, on the simulated model at its defaults.
# docs/reference/memory.md sets the results beside the published ones.
format: 1
study: memory
prereg: ../prereg/memory.yaml
tasks:
  - {family: multi-session, count: 120}
models:
  sim: {provider: simulated}
arms:
  # The eight presets, at two windows.
  none: {memory: {}, sweep: &windows {memory.window: [700, 450]}}
  compaction: {memory: {stores: [compaction]}, sweep: *windows}
  episodic: {memory: {stores: [episodic]}, sweep: *windows}
  semantic: {memory: {stores: [semantic]}, sweep: *windows}
  no-compaction: {memory: {stores: [episodic, semantic]}, sweep: *windows}
  no-episodic: {memory: {stores: [compaction, semantic]}, sweep: *windows}
  no-semantic: {memory: {stores: [compaction, episodic]}, sweep: *windows}
  full: {memory: {stores: [compaction, episodic, semantic]}, sweep: *windows}

  # Harder tasks.
  noisy:
    memory: {}
    sweep:
      memory.stores: [[], [compaction], [episodic], [semantic], [episodic, semantic], [compaction, episodic, semantic]]
      noise: &noises [0.2, 0.35, 0.5, 0.7, 0.9, 1.2]
  deep: {memory: {stores: [episodic], depth: 10}, sweep: {noise: *noises}}
  padded:
    memory: {}
    sweep:
      memory.stores: &four [[], [compaction], [episodic], [compaction, episodic, semantic]]
      filler: [25, 55, 90, 140]
  long: {memory: {}, sweep: {memory.stores: *four, sessions: [10]}}
  distant: {memory: {}, sweep: {memory.stores: *four, cross_chance: [0.85]}}

  # The ladder: each arm adds to the one before.
  baseline: {memory: &ladder {stores: [episodic], depth: 8}, budget: 18000, faults: 0.12}
  verify: {memory: *ladder, budget: 18000, faults: 0.12, verifier: {}}
  recover: {memory: *ladder, budget: 18000, faults: 0.12, verifier: {}, rollback: {}}
  plan: {memory: *ladder, budget: 18000, faults: 0.12, verifier: {}, rollback: {}, planner: budget-aware}

  # The ladder at other budgets, thresholds and fault rates.
  baseline-budget:
    {memory: *ladder, faults: 0.12, sweep: &budgets {budget: [11000, 13000, 15000, 17000, 19000, 21000, 24000]}}
  verify-budget: {memory: *ladder, faults: 0.12, verifier: {}, sweep: *budgets}
  recover-budget: {memory: *ladder, faults: 0.12, verifier: {}, rollback: {}, sweep: *budgets}
  plan-budget: {memory: *ladder, faults: 0.12, verifier: {}, rollback: {}, planner: budget-aware, sweep: *budgets}
  strict:
    {memory: *ladder, budget: 18000, faults: 0.12, rollback: {}, sweep: {verifier.threshold: [0, 0.2, 0.35, 0.5, 0.65]}}
  faulty: {memory: *ladder, budget: 18000, sweep: &rates {faults: [0.05, 0.12, 0.25]}}
  rolled-back: {memory: *ladder, budget: 18000, rollback: {}, sweep: *rates}
documents: [../docs/reference/memory.md]
