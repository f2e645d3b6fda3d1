targets: [P5509, P6520, P4595, S48]
observations:
  - hour: 20
    parcels:
      - {id: P5509, state: held, paperwork: filed, idle_hours: 44}
      - {id: P6520, state: moving, paperwork: filed, idle_hours: 32}
    returns:
      - {id: P4595, state: held, paperwork: missing, idle_hours: 31}
    scanners:
      - {id: S48, online: true, queue: 36, idle_hours: 10}
  - hour: 21
    parcels:
      - {id: P5509, state: held, paperwork: filed, idle_hours: 45}
      - {id: P6520, state: moving, paperwork: filed, idle_hours: 33}
    returns:
      - {id: P4595, state: held, paperwork: missing, idle_hours: 32}
    scanners:
      - {id: S48, online: true, queue: 36, idle_hours: 11}
alert: {signal: idle for a day, accuses: [P5509, P6520, P4595]}
