targets: [P4001, P6829, P8682, S49, P5244]
observations:
  - hour: 15
    parcels:
      - {id: P4001, state: held, paperwork: filed, idle_hours: 26}
      - {id: P8682, state: held, paperwork: filed, idle_hours: 27}
      - {id: P5244, state: held, paperwork: disputed, idle_hours: 53}
    returns:
      - {id: P6829, state: held, paperwork: filed, idle_hours: 17}
    scanners:
      - {id: S49, online: true, queue: 3, idle_hours: 11}
  - hour: 16
    parcels:
      - {id: P4001, state: held, paperwork: filed, idle_hours: 27}
      - {id: P8682, state: held, paperwork: filed, idle_hours: 28}
      - {id: P5244, state: held, paperwork: disputed, idle_hours: 54}
    returns:
      - {id: P6829, state: held, paperwork: filed, idle_hours: 18}
    scanners:
      - {id: S49, online: true, queue: 3, idle_hours: 12}
alert: {signal: idle for a day, accuses: [P4001, P8682, P5244]}
