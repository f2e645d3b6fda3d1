targets: [P2872, P8500, P9753, S85]
observations:
  - hour: 19
    parcels:
      - {id: P2872, state: held, paperwork: missing, idle_hours: 54}
      - {id: P8500, state: moving, paperwork: filed, idle_hours: 2}
      - {id: P9753, state: held, paperwork: missing, idle_hours: 14}
    returns: []
    scanners:
      - {id: S85, online: true, queue: 0, idle_hours: 7}
  - hour: 20
    parcels:
      - {id: P2872, state: held, paperwork: missing, idle_hours: 55}
      - {id: P8500, state: moving, paperwork: filed, idle_hours: 3}
      - {id: P9753, state: held, paperwork: missing, idle_hours: 15}
    returns: []
    scanners:
      - {id: S85, online: true, queue: 0, idle_hours: 8}
alert: {signal: idle for a day, accuses: [P2872]}
