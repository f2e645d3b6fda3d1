targets: [S54, P3571, P5609, P1296]
observations:
  - hour: 8
    parcels:
      - {id: P3571, state: moving, paperwork: filed, idle_hours: 24}
      - {id: P5609, state: moving, paperwork: filed, idle_hours: 36}
      - {id: P1296, state: held, paperwork: missing, idle_hours: 25}
    returns: []
    scanners:
      - {id: S54, online: false, queue: 35, idle_hours: 61}
  - hour: 9
    parcels:
      - {id: P3571, state: moving, paperwork: filed, idle_hours: 25}
      - {id: P5609, state: moving, paperwork: filed, idle_hours: 37}
      - {id: P1296, state: held, paperwork: missing, idle_hours: 26}
    returns: []
    scanners:
      - {id: S54, online: false, queue: 35, idle_hours: 62}
alert: {signal: idle for a day, accuses: [S54, P3571, P5609, P1296]}
