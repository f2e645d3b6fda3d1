targets: [P9218, P3746, S89, P7842]
observations:
  - hour: 12
    parcels:
      - {id: P9218, state: held, paperwork: missing, idle_hours: 63}
      - {id: P3746, state: held, paperwork: disputed, idle_hours: 29}
    returns:
      - {id: P7842, state: moving, paperwork: filed, idle_hours: 23}
    scanners:
      - {id: S89, online: false, queue: 6, idle_hours: 33}
  - hour: 13
    parcels:
      - {id: P9218, state: held, paperwork: missing, idle_hours: 64}
      - {id: P3746, state: held, paperwork: disputed, idle_hours: 30}
    returns:
      - {id: P7842, state: moving, paperwork: filed, idle_hours: 24}
    scanners:
      - {id: S89, online: false, queue: 6, idle_hours: 34}
alert: {signal: idle for a day, accuses: [P9218, P3746, S89]}
