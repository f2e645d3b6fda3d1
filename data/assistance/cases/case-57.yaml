targets: [P4741, P7497, P9810, S78]
observations:
  - hour: 12
    parcels:
      - {id: P9810, state: moving, paperwork: filed, idle_hours: 15}
    returns:
      - {id: P4741, state: held, paperwork: missing, idle_hours: 70}
      - {id: P7497, state: held, paperwork: missing, idle_hours: 46}
    scanners:
      - {id: S78, online: true, queue: 0, idle_hours: 11}
  - hour: 13
    parcels:
      - {id: P9810, state: moving, paperwork: filed, idle_hours: 16}
    returns:
      - {id: P4741, state: held, paperwork: missing, idle_hours: 71}
      - {id: P7497, state: held, paperwork: filed, idle_hours: 47}
    scanners:
      - {id: S78, online: true, queue: 0, idle_hours: 12}
alert: {signal: idle for a day, accuses: [P4741, P7497]}
