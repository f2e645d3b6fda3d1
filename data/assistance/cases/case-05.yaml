targets: [P6054, S80, P7448]
observations:
  - hour: 10
    parcels:
      - {id: P6054, state: held, paperwork: filed, idle_hours: 26}
      - {id: P7448, state: held, paperwork: disputed, idle_hours: 46}
    returns: []
    scanners:
      - {id: S80, online: false, queue: 15, idle_hours: 44}
  - hour: 11
    parcels:
      - {id: P6054, state: held, paperwork: filed, idle_hours: 27}
      - {id: P7448, state: held, paperwork: disputed, idle_hours: 47}
    returns: []
    scanners:
      - {id: S80, online: false, queue: 15, idle_hours: 45}
alert: {signal: idle for a day, accuses: [P6054, S80, P7448]}
