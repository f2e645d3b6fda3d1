targets: [P2202, S43, P3918, P5427]
observations:
  - hour: 12
    parcels:
      - {id: P2202, state: held, paperwork: missing, idle_hours: 21}
      - {id: P3918, state: held, paperwork: disputed, idle_hours: 38}
      - {id: P5427, state: held, paperwork: missing, idle_hours: 34}
    returns: []
    scanners:
      - {id: S43, online: false, queue: 0, idle_hours: 41}
  - hour: 13
    parcels:
      - {id: P2202, state: held, paperwork: filed, idle_hours: 22}
      - {id: P3918, state: held, paperwork: disputed, idle_hours: 39}
      - {id: P5427, state: held, paperwork: filed, idle_hours: 35}
    returns: []
    scanners:
      - {id: S43, online: false, queue: 0, idle_hours: 42}
alert: {signal: idle for a day, accuses: [S43, P3918, P5427]}
