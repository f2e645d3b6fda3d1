targets: [P9944, P5497, P1327, S81]
observations:
  - hour: 20
    parcels:
      - {id: P9944, state: moving, paperwork: filed, idle_hours: 6}
      - {id: P5497, state: moving, paperwork: filed, idle_hours: 33}
      - {id: P1327, state: held, paperwork: missing, idle_hours: 46}
    returns: []
    scanners:
      - {id: S81, online: true, queue: 0, idle_hours: 19}
  - hour: 21
    parcels:
      - {id: P9944, state: moving, paperwork: filed, idle_hours: 7}
      - {id: P5497, state: moving, paperwork: filed, idle_hours: 34}
      - {id: P1327, state: held, paperwork: missing, idle_hours: 47}
    returns: []
    scanners:
      - {id: S81, online: true, queue: 0, idle_hours: 20}
alert: {signal: idle for a day, accuses: [P5497, P1327]}
