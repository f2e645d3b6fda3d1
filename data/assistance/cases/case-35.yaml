targets: [P9581, S18, P9520, P9775]
observations:
  - hour: 10
    parcels:
      - {id: P9520, state: held, paperwork: missing, idle_hours: 36}
      - {id: P9775, state: held, paperwork: filed, idle_hours: 34}
    returns:
      - {id: P9581, state: moving, paperwork: filed, idle_hours: 18}
    scanners:
      - {id: S18, online: true, queue: 3, idle_hours: 34}
  - hour: 11
    parcels:
      - {id: P9520, state: held, paperwork: missing, idle_hours: 37}
      - {id: P9775, state: held, paperwork: filed, idle_hours: 35}
    returns:
      - {id: P9581, state: moving, paperwork: filed, idle_hours: 19}
    scanners:
      - {id: S18, online: true, queue: 3, idle_hours: 35}
alert: {signal: idle for a day, accuses: [S18, P9520, P9775]}
