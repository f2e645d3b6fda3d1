targets: [P1560, P7295, S74, P1952]
observations:
  - hour: 15
    parcels:
      - {id: P1560, state: held, paperwork: missing, idle_hours: 20}
      - {id: P7295, state: moving, paperwork: filed, idle_hours: 7}
      - {id: P1952, state: held, paperwork: missing, idle_hours: 39}
    returns: []
    scanners:
      - {id: S74, online: false, queue: 0, idle_hours: 33}
  - hour: 16
    parcels:
      - {id: P1560, state: held, paperwork: missing, idle_hours: 21}
      - {id: P7295, state: moving, paperwork: filed, idle_hours: 8}
      - {id: P1952, state: held, paperwork: missing, idle_hours: 40}
    returns: []
    scanners:
      - {id: S74, online: false, queue: 0, idle_hours: 34}
alert: {signal: idle for a day, accuses: [S74, P1952]}
