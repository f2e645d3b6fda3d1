targets: [P6200, S13, P1501]
observations:
  - hour: 11
    parcels:
      - {id: P6200, state: moving, paperwork: filed, idle_hours: 0}
      - {id: P1501, state: held, paperwork: disputed, idle_hours: 25}
    returns: []
    scanners:
      - {id: S13, online: false, queue: 0, idle_hours: 60}
  - hour: 12
    parcels:
      - {id: P6200, state: moving, paperwork: filed, idle_hours: 1}
      - {id: P1501, state: held, paperwork: disputed, idle_hours: 26}
    returns: []
    scanners:
      - {id: S13, online: false, queue: 0, idle_hours: 61}
alert: {signal: idle for a day, accuses: [S13, P1501]}
