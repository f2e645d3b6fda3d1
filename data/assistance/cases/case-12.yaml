targets: [P5391, P6443, P4489, P9288, S28]
observations:
  - hour: 10
    parcels:
      - {id: P5391, state: moving, paperwork: filed, idle_hours: 31}
      - {id: P6443, state: moving, paperwork: filed, idle_hours: 6}
      - {id: P4489, state: held, paperwork: missing, idle_hours: 33}
      - {id: P9288, state: moving, paperwork: filed, idle_hours: 24}
    returns: []
    scanners:
      - {id: S28, online: false, queue: 9, idle_hours: 19}
  - hour: 11
    parcels:
      - {id: P5391, state: moving, paperwork: filed, idle_hours: 32}
      - {id: P6443, state: moving, paperwork: filed, idle_hours: 7}
      - {id: P4489, state: held, paperwork: missing, idle_hours: 34}
      - {id: P9288, state: moving, paperwork: filed, idle_hours: 25}
    returns: []
    scanners:
      - {id: S28, online: false, queue: 9, idle_hours: 20}
alert: {signal: idle for a day, accuses: [P5391, P4489, P9288]}
