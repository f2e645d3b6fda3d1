targets: [P1093, P7286, P9396, P9978, S54]
observations:
  - hour: 8
    parcels:
      - {id: P7286, state: held, paperwork: missing, idle_hours: 24}
      - {id: P9396, state: held, paperwork: disputed, idle_hours: 64}
      - {id: P9978, state: held, paperwork: missing, idle_hours: 47}
    returns:
      - {id: P1093, state: moving, paperwork: filed, idle_hours: 30}
    scanners:
      - {id: S54, online: true, queue: 1, idle_hours: 29}
  - hour: 9
    parcels:
      - {id: P7286, state: held, paperwork: missing, idle_hours: 25}
      - {id: P9396, state: held, paperwork: disputed, idle_hours: 65}
      - {id: P9978, state: held, paperwork: missing, idle_hours: 48}
    returns:
      - {id: P1093, state: moving, paperwork: filed, idle_hours: 31}
    scanners:
      - {id: S54, online: true, queue: 1, idle_hours: 30}
alert: {signal: idle for a day, accuses: [P1093, P7286, P9396, P9978, S54]}
