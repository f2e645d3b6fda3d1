targets: [P2508, P4607, P1333, S51, P5015]
observations:
  - hour: 14
    parcels:
      - {id: P2508, state: held, paperwork: missing, idle_hours: 29}
      - {id: P4607, state: moving, paperwork: filed, idle_hours: 22}
      - {id: P5015, state: held, paperwork: filed, idle_hours: 16}
    returns:
      - {id: P1333, state: held, paperwork: filed, idle_hours: 21}
    scanners:
      - {id: S51, online: true, queue: 0, idle_hours: 11}
  - hour: 15
    parcels:
      - {id: P2508, state: held, paperwork: missing, idle_hours: 30}
      - {id: P4607, state: moving, paperwork: filed, idle_hours: 23}
      - {id: P5015, state: held, paperwork: filed, idle_hours: 17}
    returns:
      - {id: P1333, state: held, paperwork: filed, idle_hours: 22}
    scanners:
      - {id: S51, online: true, queue: 0, idle_hours: 12}
alert: {signal: idle for a day, accuses: [P2508]}
