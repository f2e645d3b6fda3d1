targets: [S23, P9337, P1613]
observations:
  - hour: 19
    parcels:
      - {id: P9337, state: held, paperwork: filed, idle_hours: 25}
    returns:
      - {id: P1613, state: held, paperwork: filed, idle_hours: 49}
    scanners:
      - {id: S23, online: true, queue: 25, idle_hours: 32}
  - hour: 20
    parcels:
      - {id: P9337, state: held, paperwork: filed, idle_hours: 26}
    returns:
      - {id: P1613, state: held, paperwork: filed, idle_hours: 50}
    scanners:
      - {id: S23, online: true, queue: 25, idle_hours: 33}
alert: {signal: idle for a day, accuses: [S23, P9337, P1613]}
