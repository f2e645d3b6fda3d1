targets: [P5151, P5817, S67, P9895]
observations:
  - hour: 13
    parcels:
      - {id: P5817, state: held, paperwork: missing, idle_hours: 12}
      - {id: P9895, state: held, paperwork: missing, idle_hours: 25}
    returns:
      - {id: P5151, state: held, paperwork: missing, idle_hours: 58}
    scanners:
      - {id: S67, online: false, queue: 26, idle_hours: 37}
  - hour: 14
    parcels:
      - {id: P5817, state: held, paperwork: missing, idle_hours: 13}
      - {id: P9895, state: held, paperwork: missing, idle_hours: 26}
    returns:
      - {id: P5151, state: held, paperwork: missing, idle_hours: 59}
    scanners:
      - {id: S67, online: false, queue: 26, idle_hours: 38}
alert: {signal: idle for a day, accuses: [P5151, S67, P9895]}
