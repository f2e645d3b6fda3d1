targets: [P4948, P8291, S94, P2343, P7264]
observations:
  - hour: 6
    parcels:
      - {id: P4948, state: held, paperwork: filed, idle_hours: 25}
      - {id: P8291, state: moving, paperwork: filed, idle_hours: 8}
      - {id: P7264, state: moving, paperwork: filed, idle_hours: 26}
    returns:
      - {id: P2343, state: held, paperwork: disputed, idle_hours: 37}
    scanners:
      - {id: S94, online: false, queue: 19, idle_hours: 27}
  - hour: 7
    parcels:
      - {id: P4948, state: held, paperwork: filed, idle_hours: 26}
      - {id: P8291, state: moving, paperwork: filed, idle_hours: 9}
      - {id: P7264, state: moving, paperwork: filed, idle_hours: 27}
    returns:
      - {id: P2343, state: held, paperwork: disputed, idle_hours: 38}
    scanners:
      - {id: S94, online: false, queue: 19, idle_hours: 28}
alert: {signal: idle for a day, accuses: [P4948, S94, P2343, P7264]}
