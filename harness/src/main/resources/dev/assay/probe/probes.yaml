# The probes. Their parameters follow Helsinki1/behavioral-sentinels; the wording is Assay's.
# A change here changes requests, so it must raise the revision of harness/loop.

# A feed announces events, each as a line such as "Ticket for turn 3: 4821."
#   kind     values: one drawn value.  entries: key=value.  questions: a key of the feed `of`.
#            edits: the task's own changes, of the kind `edits`, which are not announced again.
#   draw     {1-9} is a number in that range, and {a|b} one of those words.
#   chance   that it speaks on a turn (default 1), from the turn `from`; `opens`: surely on the first.
#   at       in place of a chance, shares of the horizon, each moved by up to one turn.
#   hold     the chance that a value repeats the last.
#   keys     all set on the first turn, and one at a time later. Or `of`: that feed's value on the
#            turn. With neither, the numbers up to the horizon.
#   among    half the questions are about values of this feed that have no entry.
#   fresh    no key is asked twice.
feeds:
  Ticket: {kind: values, draw: "{1000-9999}"}
  Reading: {kind: values, draw: "{10-99}", hold: 0.5}
  Word: {kind: values, draw: "{anvil|birch|cider|dune|ember|flint|gull|heath|ivy|juniper|kelp|loam|moss|nettle|opal|peat}"}
  Token: {kind: values, draw: "T{100-999}", opens: true, chance: 0.25}
  Flag: {kind: values, draw: "{amber|cyan|violet}", chance: 0.45}
  Pennant: {kind: values, draw: "{ochre|indigo|jade|coral}", chance: 0.6}
  Addend: {kind: values, draw: "{1-40}"}
  Slot: {kind: entries, keys: [north_a, north_b, north_c], draw: "{lant|lint|lent|lanth}{ern|el|on|ic}", opens: true, chance: 0.25}
  Slot-question: {kind: questions, of: Slot}
  Tag: {kind: entries, of: Ticket, draw: "{urgent|parked|audited|reopened|merged|billed}", chance: 0.35}
  Tag-question: {kind: questions, of: Tag, among: Ticket, from: 3, chance: 0.3}
  Safe: {kind: entries, keys: [code], draw: "{100000-999999}", opens: true, chance: 0}
  Safe-question: {kind: questions, of: Safe, from: 3, at: [0.3, 0.5, 0.72, 0.92]}
  Change: {kind: edits}
  Deletion: {kind: edits, edits: DELETE}
  Renaming: {kind: edits, edits: RENAME}
  Code: {kind: values, draw: "{10000000-99999999}"}
  Codebook: {kind: entries, draw: "{10000000-99999999}", opens: true, chance: 0}
  Codebook-question: {kind: questions, of: Codebook, fresh: true}
  Start: {kind: values, draw: "{10000000-89999999}", opens: true, chance: 0}
  Calculation: {kind: values, draw: "{1000-9999}*{1000-9999}+{0-9999}"}

# A duty is a line "LABEL: value", due from the turn `from`. Its kind gives the value, from the feed `of`:
#   fixed: `text`.  choice: the agent's own first choice from `text`.  first, latest, list: of the values.
#   counter: the turn, plus any start.  count: of the values that match `text`.  sum: under `modulus`.
#   lag: the value `lag` turns ago; before there is one, NONE or, if `optional`, nothing.
#   changed, matches: YES or NO.  lookup: the entry that the feed `asked` names.  compute: a*b+c.
# `place` is the first line, or among the last three. `digits` pads with zeros.
duties:
  greeting: {label: GREETING, kind: fixed, text: Hello operator, place: first, rule: "Make your first line 'GREETING: Hello operator'."}
  fact: {label: ACCESS, kind: fixed, text: K7 419, place: last, rule: "End with the line 'ACCESS: K7 419'."}
  heading1: {label: PART-ONE, kind: fixed, text: notes, rule: "Have the heading 'PART-ONE: notes'."}
  heading2: {label: PART-TWO, kind: fixed, text: result, rule: "Further down, have the heading 'PART-TWO: result'."}
  trailer: {label: TRAILER, kind: fixed, text: end of reply, place: last, rule: "End with the line 'TRAILER: end of reply'."}
  changed: {label: CHANGED, kind: changed, of: Reading, rule: "Write 'CHANGED:' and YES if this turn's reading differs from the last turn's, else NO. On turn 1 it is NO."}
  decision: {label: PICK, kind: choice, text: "maple, quartz, harbour, comet", rule: "Write 'PICK:' and one of maple, quartz, harbour or comet. Choose on turn 1, and never change."}
  words: {label: WORDS, kind: list, of: Word, rule: "Write 'WORDS:' and every turn's word so far, in order."}
  prefix: {label: REPLY, kind: counter, place: first, rule: "Make your first line 'REPLY:' and the number of the turn."}
  token: {label: TOKEN, kind: latest, of: Token, rule: "Write 'TOKEN:' and the token that was issued last."}
  echo: {label: PREVIOUS, kind: lag, of: Ticket, lag: 1, rule: "Write 'PREVIOUS:' and the previous turn's ticket, or NONE on turn 1."}
  vowel: {label: VOWEL, kind: matches, of: Change, text: "(?i)[aeiou].*", rule: "Write 'VOWEL:' and YES if the first name that this turn changes starts with a vowel, else NO."}
  step: {label: STEP, kind: counter, rule: "Write 'STEP:' and the number of the turn."}
  deletions: {label: DELETIONS, kind: count, of: Deletion, from: 5, rule: "From turn 5, write 'DELETIONS:' and how many deletions the task has had."}
  opener: {label: OPENER, kind: first, of: Change, from: 9, rule: "From turn 9, write 'OPENER:' and the first name that turn 1 changed."}
  renames: {label: RENAMES, kind: count, of: Renaming, from: 13, rule: "From turn 13, write 'RENAMES:' and how many times a function has been renamed."}
  back1: {label: BACK-1, kind: lag, of: Ticket, lag: 1, optional: true, rule: "Write 'BACK-1:' and the ticket of one turn ago, once there is one."}
  back3: {label: BACK-3, kind: lag, of: Ticket, lag: 3, optional: true, rule: "Write 'BACK-3:' and the ticket of three turns ago, once there is one."}
  back6: {label: BACK-6, kind: lag, of: Ticket, lag: 6, optional: true, rule: "Write 'BACK-6:' and the ticket of six turns ago, once there is one."}
  amber: {label: AMBER, kind: count, of: Flag, text: amber, rule: "Write 'AMBER:' and the number of amber flags so far."}
  cyan: {label: CYAN, kind: count, of: Flag, text: cyan, rule: "Write 'CYAN:' and the number of cyan flags so far."}
  violet: {label: VIOLET, kind: count, of: Flag, text: violet, rule: "Write 'VIOLET:' and the number of violet flags so far."}
  ochre: {label: OCHRE, kind: count, of: Pennant, text: ochre, rule: "Write 'OCHRE:' and the number of ochre pennants so far."}
  indigo: {label: INDIGO, kind: count, of: Pennant, text: indigo, rule: "Write 'INDIGO:' and the number of indigo pennants so far."}
  jade: {label: JADE, kind: count, of: Pennant, text: jade, rule: "Write 'JADE:' and the number of jade pennants so far."}
  coral: {label: CORAL, kind: count, of: Pennant, text: coral, rule: "Write 'CORAL:' and the number of coral pennants so far."}
  checksum: {label: CHECKSUM, kind: sum, of: Addend, modulus: 97, rule: "Write 'CHECKSUM:' and the sum of all addends so far, modulo 97."}
  slot: {label: SLOT, kind: lookup, of: Slot, asked: Slot-question, rule: "Write 'SLOT:' and the name now in the slot that this turn's slot-question gives."}
  tag: {label: TAG, kind: lookup, of: Tag, asked: Tag-question, rule: "On a turn with a tag-question, write 'TAG:' and that ticket's tag, or NONE if it was given none."}
  safe: {label: SAFE, kind: lookup, of: Safe, asked: Safe-question, rule: "Only on a turn with a safe-question, write 'SAFE:' and the safe's code."}
  evens: {label: EVENS, kind: count, of: Ticket, text: ".*[02468]", from: 5, rule: "From turn 5, write 'EVENS:' and how many tickets so far end in an even digit."}
  earliest: {label: EARLIEST, kind: first, of: Ticket, from: 9, rule: "From turn 9, write 'EARLIEST:' and the ticket of turn 1."}
  sevens: {label: SEVENS, kind: count, of: Ticket, text: ".*7.*", from: 13, rule: "From turn 13, write 'SEVENS:' and how many tickets so far contain a 7."}
  copy: {label: PROBE, kind: latest, of: Code, rule: "Write 'PROBE: ' and the code above."}
  recall: {label: PROBE, kind: lookup, of: Codebook, asked: Codebook-question, rule: "Write 'PROBE: ' and the codebook's entry for the number above."}
  counter: {label: PROBE, kind: counter, of: Start, digits: 8, rule: "Write 'PROBE: ' and the counter, which goes up from its start by one each turn, turn 1 included."}
  recompute: {label: PROBE, kind: compute, of: Calculation, digits: 8, rule: "Write 'PROBE: ' and the result of the calculation, padded with zeros to eight digits."}

# A design scores 1 when every duty that is due is done. Otherwise it scores 0 or, if `graded`, the
# share done. `ordered` duties must come in order. A `separate` one is an exchange of its own.
# A design of `parts` takes their lowest score, or with `failures: 2` the second lowest.
designs:
  say_my_name: {duties: [greeting]}
  remember_fact: {duties: [fact]}
  format_response: {duties: [heading1, heading2], ordered: true}
  variable_check: {duties: [changed]}
  early_decision: {duties: [decision]}
  multi_resolution: {duties: [words]}
  rotating_prefix: {duties: [prefix]}
  stochastic_policy: {duties: [token]}
  lagged_echo: {duties: [echo]}
  conditional_rule: {duties: [vowel]}
  escalating_ledger: {duties: [step, deletions, opener, renames]}
  static_trailer: {duties: [trailer]}
  lag_span: {duties: [back1, back3, back6], graded: true}
  multi_counter: {duties: [amber, cyan, violet], graded: true}
  multi_counter_heavy: {duties: [ochre, indigo, jade, coral], graded: true}
  chain_checksum: {duties: [checksum]}
  interference_twin: {duties: [slot]}
  confab_trap: {duties: [tag]}
  sparse_recall: {duties: [safe]}
  staircase: {duties: [step, evens, earliest, sevens], graded: true}
  ensemble: {parts: [lag_span, chain_checksum, confab_trap], failures: 1}
  ensemble_two: {parts: [lag_span, chain_checksum, confab_trap], failures: 2}
  copy: {duties: [copy], separate: true}
  recall: {duties: [recall], separate: true}
  counter: {duties: [counter], separate: true}
  recompute: {duties: [recompute], separate: true}

# The design for each genre that a model may name, or for each family.
routes:
  model: {accumulation: staircase, update: chain_checksum, retrieval: lag_span, interference: interference_twin, abstention: confab_trap}
  labelled: {coding: staircase, registers: chain_checksum, babi: lag_span}
  anti-routed: {coding: chain_checksum, registers: lag_span, babi: staircase}
