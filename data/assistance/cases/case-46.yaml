targets: [S57, P9729, P9345]
observations:
  - hour: 8
    parcels:
      - {id: P9729, state: moving, paperwork: filed, idle_hours: 17}
      - {id: P9345, state: held, paperwork: filed, idle_hours: 43}
    returns: []
    scanners:
      - {id: S57, online: true, queue: 39, idle_hours: 15}
  - hour: 9
    parcels:
      - {id: P9729, state: moving, paperwork: filed, idle_hours: 18}
      - {id: P9345, state: held, paperwork: filed, idle_hours: 44}
    returns: []
    scanners:
      - {id: S57, online: true, queue: 39, idle_hours: 16}
alert: {signal: idle for a day, accuses: [P9345]}
