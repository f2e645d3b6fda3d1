targets: [P5233, S60, P2781]
observations:
  - hour: 9
    parcels:
      - {id: P5233, state: moving, paperwork: filed, idle_hours: 13}
      - {id: P2781, state: held, paperwork: disputed, idle_hours: 13}
    returns: []
    scanners:
      - {id: S60, online: true, queue: 0, idle_hours: 10}
  - hour: 10
    parcels:
      - {id: P5233, state: moving, paperwork: filed, idle_hours: 14}
      - {id: P2781, state: held, paperwork: disputed, idle_hours: 14}
    returns: []
    scanners:
      - {id: S60, online: true, queue: 0, idle_hours: 11}
alert: {signal: idle for a day, accuses: []}
