targets: [S76, P7918, P6368, P1069]
observations:
  - hour: 20
    parcels:
      - {id: P6368, state: held, paperwork: filed, idle_hours: 26}
      - {id: P1069, state: moving, paperwork: filed, idle_hours: 21}
    returns:
      - {id: P7918, state: held, paperwork: missing, idle_hours: 64}
    scanners:
      - {id: S76, online: true, queue: 0, idle_hours: 7}
  - hour: 21
    parcels:
      - {id: P6368, state: held, paperwork: filed, idle_hours: 27}
      - {id: P1069, state: moving, paperwork: filed, idle_hours: 22}
    returns:
      - {id: P7918, state: held, paperwork: missing, idle_hours: 65}
    scanners:
      - {id: S76, online: true, queue: 0, idle_hours: 8}
alert: {signal: idle for a day, accuses: [P7918, P6368]}
