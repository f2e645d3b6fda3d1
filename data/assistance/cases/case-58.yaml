targets: [P4116, P2265, P9794, S49, P9258]
observations:
  - hour: 16
    parcels:
      - {id: P4116, state: moving, paperwork: filed, idle_hours: 7}
      - {id: P2265, state: moving, paperwork: filed, idle_hours: 0}
      - {id: P9794, state: held, paperwork: filed, idle_hours: 42}
      - {id: P9258, state: held, paperwork: filed, idle_hours: 17}
    returns: []
    scanners:
      - {id: S49, online: true, queue: 30, idle_hours: 26}
  - hour: 17
    parcels:
      - {id: P4116, state: moving, paperwork: filed, idle_hours: 8}
      - {id: P2265, state: moving, paperwork: filed, idle_hours: 1}
      - {id: P9794, state: held, paperwork: filed, idle_hours: 43}
      - {id: P9258, state: held, paperwork: filed, idle_hours: 18}
    returns: []
    scanners:
      - {id: S49, online: true, queue: 30, idle_hours: 27}
alert: {signal: idle for a day, accuses: [P9794, S49]}
