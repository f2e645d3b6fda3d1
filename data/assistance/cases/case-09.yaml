targets: [P9583, S48, P9463, P8386, P4656]
observations:
  - hour: 9
    parcels:
      - {id: P9583, state: held, paperwork: missing, idle_hours: 66}
      - {id: P9463, state: held, paperwork: filed, idle_hours: 48}
      - {id: P8386, state: held, paperwork: missing, idle_hours: 39}
      - {id: P4656, state: moving, paperwork: filed, idle_hours: 13}
    returns: []
    scanners:
      - {id: S48, online: true, queue: 11, idle_hours: 36}
  - hour: 10
    parcels:
      - {id: P9583, state: held, paperwork: missing, idle_hours: 67}
      - {id: P9463, state: held, paperwork: filed, idle_hours: 49}
      - {id: P8386, state: held, paperwork: missing, idle_hours: 40}
      - {id: P4656, state: moving, paperwork: filed, idle_hours: 14}
    returns: []
    scanners:
      - {id: S48, online: true, queue: 11, idle_hours: 37}
alert: {signal: idle for a day, accuses: [P9583, S48, P9463, P8386]}
