targets: [P2462, S91, P4826]
observations:
  - hour: 17
    parcels:
      - {id: P2462, state: held, paperwork: filed, idle_hours: 32}
      - {id: P4826, state: held, paperwork: filed, idle_hours: 40}
    returns: []
    scanners:
      - {id: S91, online: false, queue: 0, idle_hours: 32}
  - hour: 18
    parcels:
      - {id: P2462, state: held, paperwork: filed, idle_hours: 33}
      - {id: P4826, state: held, paperwork: filed, idle_hours: 41}
    returns: []
    scanners:
      - {id: S91, online: false, queue: 0, idle_hours: 33}
alert: {signal: idle for a day, accuses: [P2462, S91, P4826]}
