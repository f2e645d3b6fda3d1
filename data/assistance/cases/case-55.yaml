targets: [S90, P3365, P1918, P9503, P4900]
observations:
  - hour: 18
    parcels:
      - {id: P3365, state: held, paperwork: missing, idle_hours: 19}
      - {id: P1918, state: held, paperwork: disputed, idle_hours: 69}
      - {id: P9503, state: moving, paperwork: filed, idle_hours: 31}
      - {id: P4900, state: moving, paperwork: filed, idle_hours: 32}
    returns: []
    scanners:
      - {id: S90, online: true, queue: 12, idle_hours: 14}
  - hour: 19
    parcels:
      - {id: P3365, state: held, paperwork: missing, idle_hours: 20}
      - {id: P1918, state: held, paperwork: disputed, idle_hours: 70}
      - {id: P9503, state: moving, paperwork: filed, idle_hours: 32}
      - {id: P4900, state: moving, paperwork: filed, idle_hours: 33}
    returns: []
    scanners:
      - {id: S90, online: true, queue: 12, idle_hours: 15}
alert: {signal: idle for a day, accuses: [P1918, P9503, P4900]}
