targets: [S60, P5292, P8526, P8267, P3427]
observations:
  - hour: 9
    parcels:
      - {id: P5292, state: held, paperwork: missing, idle_hours: 57}
      - {id: P8526, state: moving, paperwork: filed, idle_hours: 4}
      - {id: P8267, state: held, paperwork: filed, idle_hours: 20}
      - {id: P3427, state: held, paperwork: missing, idle_hours: 31}
    returns: []
    scanners:
      - {id: S60, online: true, queue: 21, idle_hours: 6}
  - hour: 10
    parcels:
      - {id: P5292, state: held, paperwork: missing, idle_hours: 58}
      - {id: P8526, state: moving, paperwork: filed, idle_hours: 5}
      - {id: P8267, state: held, paperwork: filed, idle_hours: 21}
      - {id: P3427, state: held, paperwork: missing, idle_hours: 32}
    returns: []
    scanners:
      - {id: S60, online: true, queue: 21, idle_hours: 7}
alert: {signal: idle for a day, accuses: [P5292, P3427]}
