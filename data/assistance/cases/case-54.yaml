targets: [P2729, S42, P6860]
observations:
  - hour: 19
    parcels:
      - {id: P2729, state: held, paperwork: missing, idle_hours: 14}
      - {id: P6860, state: held, paperwork: disputed, idle_hours: 68}
    returns: []
    scanners:
      - {id: S42, online: false, queue: 4, idle_hours: 38}
  - hour: 20
    parcels:
      - {id: P2729, state: held, paperwork: missing, idle_hours: 15}
      - {id: P6860, state: held, paperwork: disputed, idle_hours: 69}
    returns: []
    scanners:
      - {id: S42, online: false, queue: 4, idle_hours: 39}
alert: {signal: idle for a day, accuses: [S42, P6860]}
