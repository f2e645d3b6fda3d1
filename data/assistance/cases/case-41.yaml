targets: [S95, P1157, P5140]
observations:
  - hour: 10
    parcels:
      - {id: P1157, state: moving, paperwork: filed, idle_hours: 18}
      - {id: P5140, state: held, paperwork: disputed, idle_hours: 48}
    returns: []
    scanners:
      - {id: S95, online: false, queue: 0, idle_hours: 17}
  - hour: 11
    parcels:
      - {id: P1157, state: moving, paperwork: filed, idle_hours: 19}
      - {id: P5140, state: held, paperwork: disputed, idle_hours: 49}
    returns: []
    scanners:
      - {id: S95, online: false, queue: 0, idle_hours: 18}
alert: {signal: idle for a day, accuses: [P5140]}
