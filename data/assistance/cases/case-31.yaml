targets: [P7552, P3622, S48, P4209, P5705]
observations:
  - hour: 12
    parcels:
      - {id: P7552, state: moving, paperwork: filed, idle_hours: 3}
      - {id: P3622, state: held, paperwork: filed, idle_hours: 17}
      - {id: P4209, state: held, paperwork: missing, idle_hours: 36}
      - {id: P5705, state: held, paperwork: missing, idle_hours: 21}
    returns: []
    scanners:
      - {id: S48, online: false, queue: 0, idle_hours: 46}
  - hour: 13
    parcels:
      - {id: P7552, state: moving, paperwork: filed, idle_hours: 4}
      - {id: P3622, state: held, paperwork: filed, idle_hours: 18}
      - {id: P4209, state: held, paperwork: filed, idle_hours: 37}
      - {id: P5705, state: held, paperwork: filed, idle_hours: 22}
    returns: []
    scanners:
      - {id: S48, online: false, queue: 0, idle_hours: 47}
alert: {signal: idle for a day, accuses: [S48, P4209]}
