targets: [P2033, S59, P5179]
observations:
  - hour: 9
    parcels:
      - {id: P2033, state: moving, paperwork: filed, idle_hours: 30}
      - {id: P5179, state: held, paperwork: missing, idle_hours: 18}
    returns: []
    scanners:
      - {id: S59, online: false, queue: 0, idle_hours: 56}
  - hour: 10
    parcels:
      - {id: P2033, state: moving, paperwork: filed, idle_hours: 31}
      - {id: P5179, state: held, paperwork: missing, idle_hours: 19}
    returns: []
    scanners:
      - {id: S59, online: false, queue: 0, idle_hours: 57}
alert: {signal: idle for a day, accuses: [P2033, S59]}
