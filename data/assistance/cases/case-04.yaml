targets: [P9278, P9181, S96, P5655]
observations:
  - hour: 17
    parcels:
      - {id: P9278, state: held, paperwork: missing, idle_hours: 68}
      - {id: P9181, state: moving, paperwork: filed, idle_hours: 26}
    returns:
      - {id: P5655, state: held, paperwork: filed, idle_hours: 42}
    scanners:
      - {id: S96, online: false, queue: 0, idle_hours: 40}
  - hour: 18
    parcels:
      - {id: P9278, state: held, paperwork: filed, idle_hours: 69}
      - {id: P9181, state: moving, paperwork: filed, idle_hours: 27}
    returns:
      - {id: P5655, state: held, paperwork: filed, idle_hours: 43}
    scanners:
      - {id: S96, online: false, queue: 0, idle_hours: 41}
alert: {signal: idle for a day, accuses: [P9278, P9181, S96, P5655]}
