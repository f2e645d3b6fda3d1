targets: [S60, P2690, P2943, P5347, P7875]
observations:
  - hour: 10
    parcels:
      - {id: P2690, state: held, paperwork: missing, idle_hours: 63}
      - {id: P2943, state: moving, paperwork: filed, idle_hours: 24}
      - {id: P5347, state: moving, paperwork: filed, idle_hours: 32}
    returns:
      - {id: P7875, state: held, paperwork: missing, idle_hours: 62}
    scanners:
      - {id: S60, online: false, queue: 8, idle_hours: 18}
  - hour: 11
    parcels:
      - {id: P2690, state: held, paperwork: missing, idle_hours: 64}
      - {id: P2943, state: moving, paperwork: filed, idle_hours: 25}
      - {id: P5347, state: moving, paperwork: filed, idle_hours: 33}
    returns:
      - {id: P7875, state: held, paperwork: missing, idle_hours: 63}
    scanners:
      - {id: S60, online: false, queue: 8, idle_hours: 19}
alert: {signal: idle for a day, accuses: [P2690, P2943, P5347, P7875]}
