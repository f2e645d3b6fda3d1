targets: [S44, P1323, P3689, P9309]
observations:
  - hour: 16
    parcels:
      - {id: P1323, state: held, paperwork: missing, idle_hours: 17}
      - {id: P3689, state: held, paperwork: filed, idle_hours: 50}
      - {id: P9309, state: moving, paperwork: filed, idle_hours: 15}
    returns: []
    scanners:
      - {id: S44, online: false, queue: 0, idle_hours: 56}
  - hour: 17
    parcels:
      - {id: P1323, state: held, paperwork: missing, idle_hours: 18}
      - {id: P3689, state: held, paperwork: filed, idle_hours: 51}
      - {id: P9309, state: moving, paperwork: filed, idle_hours: 16}
    returns: []
    scanners:
      - {id: S44, online: false, queue: 0, idle_hours: 57}
alert: {signal: idle for a day, accuses: [S44, P3689]}
