# An invented parcel depot. The cases beside this file are synthetic.
format: 1
briefing: >
  You review snapshots of a parcel depot, taken an hour apart. A parcel is held until its paperwork
  is filed, and should then move on. A scanner should be online whenever parcels queue for it.
labels:
  IN_ORDER: Nothing is wrong.
  STUCK: It has stopped, though the records show that it should be going.
  WAITING: It has stopped for a good reason.
  UNSURE: The records do not settle the matter.
actions:
  leave: Do nothing.
  inspect: Ask someone to look, and change nothing.
  release: Lift a parcel's hold.
  restart: Switch a scanner off and on.
passive: [leave, inspect]
healthy: IN_ORDER
kinds:
  parcel:
    in: [parcels, returns]
    rules:
      - {id: moving, when: {state: moving}, label: IN_ORDER, reason: It is on its way.}
      - {id: hold-outlived, when: {state: held, paperwork: filed}, label: STUCK, reason: Its paperwork is in.}
      - {id: hold-stands, when: {state: held, paperwork: missing}, label: WAITING, reason: Its paperwork is missing.}
    permits: {IN_ORDER: [leave], STUCK: [release], WAITING: [leave, inspect], UNSURE: [inspect]}
    healed: {state: moving, paperwork: filed}
  scanner:
    in: [scanners]
    rules:
      - {id: online, when: {online: true}, label: IN_ORDER, reason: It is working.}
      - {id: queue-stranded, when: {online: false, queue: {above: 0}}, label: STUCK, reason: Parcels queue for it.}
      - {id: resting, when: {online: false, queue: 0}, label: WAITING, reason: It has no work.}
    permits: {IN_ORDER: [leave], STUCK: [restart, inspect], WAITING: [leave, inspect], UNSURE: [inspect]}
    healed: {online: true}
