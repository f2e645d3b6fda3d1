targets: [S89, P9371, P9469, P8562, P4258]
observations:
  - hour: 16
    parcels:
      - {id: P9371, state: held, paperwork: filed, idle_hours: 31}
      - {id: P9469, state: held, paperwork: missing, idle_hours: 37}
      - {id: P8562, state: held, paperwork: filed, idle_hours: 12}
      - {id: P4258, state: held, paperwork: missing, idle_hours: 54}
    returns: []
    scanners:
      - {id: S89, online: true, queue: 0, idle_hours: 31}
  - hour: 17
    parcels:
      - {id: P9371, state: held, paperwork: filed, idle_hours: 32}
      - {id: P9469, state: held, paperwork: missing, idle_hours: 38}
      - {id: P8562, state: held, paperwork: filed, idle_hours: 13}
      - {id: P4258, state: held, paperwork: missing, idle_hours: 55}
    returns: []
    scanners:
      - {id: S89, online: true, queue: 0, idle_hours: 32}
alert: {signal: idle for a day, accuses: [S89, P9371, P9469, P4258]}
