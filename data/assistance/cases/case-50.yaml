targets: [P7638, P5441, S38]
observations:
  - hour: 9
    parcels:
      - {id: P7638, state: held, paperwork: filed, idle_hours: 37}
      - {id: P5441, state: moving, paperwork: filed, idle_hours: 33}
    returns: []
    scanners:
      - {id: S38, online: true, queue: 0, idle_hours: 3}
  - hour: 10
    parcels:
      - {id: P7638, state: held, paperwork: filed, idle_hours: 38}
      - {id: P5441, state: moving, paperwork: filed, idle_hours: 34}
    returns: []
    scanners:
      - {id: S38, online: true, queue: 0, idle_hours: 4}
alert: {signal: idle for a day, accuses: [P7638, P5441]}
