targets: [P7483, S27, P6548]
observations:
  - hour: 12
    parcels:
      - {id: P7483, state: moving, paperwork: filed, idle_hours: 26}
      - {id: P6548, state: held, paperwork: disputed, idle_hours: 56}
    returns: []
    scanners:
      - {id: S27, online: true, queue: 0, idle_hours: 8}
  - hour: 13
    parcels:
      - {id: P7483, state: moving, paperwork: filed, idle_hours: 27}
      - {id: P6548, state: held, paperwork: disputed, idle_hours: 57}
    returns: []
    scanners:
      - {id: S27, online: true, queue: 0, idle_hours: 9}
alert: {signal: idle for a day, accuses: [P7483, P6548]}
