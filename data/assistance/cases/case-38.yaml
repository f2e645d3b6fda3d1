targets: [P2286, P9624, P2094, S46]
observations:
  - hour: 11
    parcels:
      - {id: P2286, state: held, paperwork: filed, idle_hours: 69}
      - {id: P9624, state: held, paperwork: filed, idle_hours: 67}
      - {id: P2094, state: held, paperwork: missing, idle_hours: 25}
    returns: []
    scanners:
      - {id: S46, online: false, queue: 0, idle_hours: 50}
  - hour: 12
    parcels:
      - {id: P2286, state: held, paperwork: filed, idle_hours: 70}
      - {id: P9624, state: held, paperwork: filed, idle_hours: 68}
      - {id: P2094, state: held, paperwork: missing, idle_hours: 26}
    returns: []
    scanners:
      - {id: S46, online: false, queue: 0, idle_hours: 51}
alert: {signal: idle for a day, accuses: [P2286, P9624, P2094, S46]}
