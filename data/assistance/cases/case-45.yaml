targets: [S22, P9925, P5728, P4516, P9068]
observations:
  - hour: 12
    parcels:
      - {id: P5728, state: held, paperwork: missing, idle_hours: 67}
      - {id: P4516, state: moving, paperwork: filed, idle_hours: 28}
      - {id: P9068, state: held, paperwork: filed, idle_hours: 58}
    returns:
      - {id: P9925, state: held, paperwork: missing, idle_hours: 57}
    scanners:
      - {id: S22, online: true, queue: 15, idle_hours: 17}
  - hour: 13
    parcels:
      - {id: P5728, state: held, paperwork: missing, idle_hours: 68}
      - {id: P4516, state: moving, paperwork: filed, idle_hours: 29}
      - {id: P9068, state: held, paperwork: filed, idle_hours: 59}
    returns:
      - {id: P9925, state: held, paperwork: missing, idle_hours: 58}
    scanners:
      - {id: S22, online: true, queue: 15, idle_hours: 18}
alert: {signal: idle for a day, accuses: [P9925, P5728, P4516, P9068]}
