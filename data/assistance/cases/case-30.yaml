targets: [P6610, P5498, P2934, P8246, S67, P1085]
observations:
  - hour: 19
    parcels:
      - {id: P6610, state: held, paperwork: filed, idle_hours: 36}
      - {id: P2934, state: held, paperwork: missing, idle_hours: 49}
      - {id: P8246, state: held, paperwork: filed, idle_hours: 26}
    returns:
      - {id: P5498, state: held, paperwork: missing, idle_hours: 27}
    scanners:
      - {id: S67, online: true, queue: 17, idle_hours: 31}
  - hour: 20
    parcels:
      - {id: P6610, state: held, paperwork: filed, idle_hours: 37}
      - {id: P2934, state: held, paperwork: missing, idle_hours: 50}
      - {id: P8246, state: held, paperwork: filed, idle_hours: 27}
    returns:
      - {id: P5498, state: held, paperwork: missing, idle_hours: 28}
    scanners:
      - {id: S67, online: true, queue: 17, idle_hours: 32}
alert: {signal: idle for a day, accuses: [P6610, P5498, P2934, P8246, S67]}
