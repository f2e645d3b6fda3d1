targets: [P9050, S33, P7584, P4530]
observations:
  - hour: 11
    parcels:
      - {id: P9050, state: moving, paperwork: filed, idle_hours: 1}
      - {id: P7584, state: moving, paperwork: filed, idle_hours: 6}
      - {id: P4530, state: held, paperwork: missing, idle_hours: 20}
    returns: []
    scanners:
      - {id: S33, online: true, queue: 0, idle_hours: 27}
  - hour: 12
    parcels:
      - {id: P9050, state: moving, paperwork: filed, idle_hours: 2}
      - {id: P7584, state: moving, paperwork: filed, idle_hours: 7}
      - {id: P4530, state: held, paperwork: filed, idle_hours: 21}
    returns: []
    scanners:
      - {id: S33, online: true, queue: 0, idle_hours: 28}
alert: {signal: idle for a day, accuses: [S33]}
