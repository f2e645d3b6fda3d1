targets: [S33, P7064, P7595, P6924]
observations:
  - hour: 9
    parcels:
      - {id: P7064, state: held, paperwork: filed, idle_hours: 21}
      - {id: P7595, state: moving, paperwork: filed, idle_hours: 8}
      - {id: P6924, state: moving, paperwork: filed, idle_hours: 21}
    returns: []
    scanners:
      - {id: S33, online: false, queue: 0, idle_hours: 63}
  - hour: 10
    parcels:
      - {id: P7064, state: held, paperwork: filed, idle_hours: 22}
      - {id: P7595, state: moving, paperwork: filed, idle_hours: 9}
      - {id: P6924, state: moving, paperwork: filed, idle_hours: 22}
    returns: []
    scanners:
      - {id: S33, online: false, queue: 0, idle_hours: 64}
alert: {signal: idle for a day, accuses: [S33]}
