targets: [P5266, S36, P3832, P4968, P4385]
observations:
  - hour: 6
    parcels:
      - {id: P5266, state: moving, paperwork: filed, idle_hours: 28}
      - {id: P3832, state: held, paperwork: filed, idle_hours: 66}
      - {id: P4968, state: moving, paperwork: filed, idle_hours: 17}
    returns:
      - {id: P4385, state: held, paperwork: missing, idle_hours: 22}
    scanners:
      - {id: S36, online: true, queue: 37, idle_hours: 13}
  - hour: 7
    parcels:
      - {id: P5266, state: moving, paperwork: filed, idle_hours: 29}
      - {id: P3832, state: held, paperwork: filed, idle_hours: 67}
      - {id: P4968, state: moving, paperwork: filed, idle_hours: 18}
    returns:
      - {id: P4385, state: held, paperwork: missing, idle_hours: 23}
    scanners:
      - {id: S36, online: true, queue: 37, idle_hours: 14}
alert: {signal: idle for a day, accuses: [P5266, P3832]}
