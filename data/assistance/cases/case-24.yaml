targets: [P2231, P9198, P3237, S97, P7123]
observations:
  - hour: 16
    parcels:
      - {id: P2231, state: held, paperwork: missing, idle_hours: 32}
      - {id: P9198, state: moving, paperwork: filed, idle_hours: 28}
      - {id: P3237, state: held, paperwork: filed, idle_hours: 44}
      - {id: P7123, state: held, paperwork: filed, idle_hours: 33}
    returns: []
    scanners:
      - {id: S97, online: false, queue: 37, idle_hours: 19}
  - hour: 17
    parcels:
      - {id: P2231, state: held, paperwork: missing, idle_hours: 33}
      - {id: P9198, state: moving, paperwork: filed, idle_hours: 29}
      - {id: P3237, state: held, paperwork: filed, idle_hours: 45}
      - {id: P7123, state: held, paperwork: filed, idle_hours: 34}
    returns: []
    scanners:
      - {id: S97, online: false, queue: 37, idle_hours: 20}
alert: {signal: idle for a day, accuses: [P2231, P9198, P3237, P7123]}
