targets: [P1531, S30, P2154, P2363]
observations:
  - hour: 7
    parcels:
      - {id: P1531, state: held, paperwork: missing, idle_hours: 60}
      - {id: P2154, state: held, paperwork: missing, idle_hours: 19}
      - {id: P2363, state: held, paperwork: missing, idle_hours: 30}
    returns: []
    scanners:
      - {id: S30, online: true, queue: 0, idle_hours: 17}
  - hour: 8
    parcels:
      - {id: P1531, state: held, paperwork: filed, idle_hours: 61}
      - {id: P2154, state: held, paperwork: missing, idle_hours: 20}
      - {id: P2363, state: held, paperwork: missing, idle_hours: 31}
    returns: []
    scanners:
      - {id: S30, online: true, queue: 0, idle_hours: 18}
alert: {signal: idle for a day, accuses: [P1531, P2363]}
