targets: [S20, P9209, P1141, P9620, P9521]
observations:
  - hour: 17
    parcels:
      - {id: P9209, state: held, paperwork: missing, idle_hours: 40}
      - {id: P1141, state: held, paperwork: disputed, idle_hours: 70}
      - {id: P9620, state: held, paperwork: filed, idle_hours: 36}
      - {id: P9521, state: moving, paperwork: filed, idle_hours: 20}
    returns: []
    scanners:
      - {id: S20, online: false, queue: 0, idle_hours: 20}
  - hour: 18
    parcels:
      - {id: P9209, state: held, paperwork: missing, idle_hours: 41}
      - {id: P1141, state: held, paperwork: disputed, idle_hours: 71}
      - {id: P9620, state: held, paperwork: filed, idle_hours: 37}
      - {id: P9521, state: moving, paperwork: filed, idle_hours: 21}
    returns: []
    scanners:
      - {id: S20, online: false, queue: 0, idle_hours: 21}
alert: {signal: idle for a day, accuses: [P9209, P1141, P9620]}
