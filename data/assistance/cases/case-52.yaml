targets: [P6496, P6981, P8931, P4543, S11]
observations:
  - hour: 15
    parcels:
      - {id: P6496, state: moving, paperwork: filed, idle_hours: 17}
      - {id: P6981, state: moving, paperwork: filed, idle_hours: 0}
      - {id: P4543, state: held, paperwork: missing, idle_hours: 66}
    returns:
      - {id: P8931, state: held, paperwork: missing, idle_hours: 37}
    scanners:
      - {id: S11, online: false, queue: 9, idle_hours: 59}
  - hour: 16
    parcels:
      - {id: P6496, state: moving, paperwork: filed, idle_hours: 18}
      - {id: P6981, state: moving, paperwork: filed, idle_hours: 1}
      - {id: P4543, state: held, paperwork: missing, idle_hours: 67}
    returns:
      - {id: P8931, state: held, paperwork: missing, idle_hours: 38}
    scanners:
      - {id: S11, online: false, queue: 9, idle_hours: 60}
alert: {signal: idle for a day, accuses: [P8931, P4543, S11]}
