targets: [S76, P9860, P1090, P2966]
observations:
  - hour: 14
    parcels:
      - {id: P9860, state: moving, paperwork: filed, idle_hours: 36}
      - {id: P1090, state: held, paperwork: missing, idle_hours: 59}
      - {id: P2966, state: held, paperwork: disputed, idle_hours: 38}
    returns: []
    scanners:
      - {id: S76, online: false, queue: 27, idle_hours: 40}
  - hour: 15
    parcels:
      - {id: P9860, state: moving, paperwork: filed, idle_hours: 37}
      - {id: P1090, state: held, paperwork: missing, idle_hours: 60}
      - {id: P2966, state: held, paperwork: disputed, idle_hours: 39}
    returns: []
    scanners:
      - {id: S76, online: false, queue: 27, idle_hours: 41}
alert: {signal: idle for a day, accuses: [S76, P9860, P1090, P2966]}
