targets: [S80, P3134, P1220, P3441]
observations:
  - hour: 16
    parcels:
      - {id: P3134, state: held, paperwork: filed, idle_hours: 27}
      - {id: P1220, state: held, paperwork: disputed, idle_hours: 16}
      - {id: P3441, state: held, paperwork: missing, idle_hours: 24}
    returns: []
    scanners:
      - {id: S80, online: false, queue: 30, idle_hours: 57}
  - hour: 17
    parcels:
      - {id: P3134, state: held, paperwork: filed, idle_hours: 28}
      - {id: P1220, state: held, paperwork: disputed, idle_hours: 17}
      - {id: P3441, state: held, paperwork: filed, idle_hours: 25}
    returns: []
    scanners:
      - {id: S80, online: false, queue: 30, idle_hours: 58}
alert: {signal: idle for a day, accuses: [S80, P3134, P3441]}
