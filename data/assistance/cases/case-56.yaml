targets: [P4174, P8719, P9071, S68, P7054]
observations:
  - hour: 6
    parcels:
      - {id: P4174, state: moving, paperwork: filed, idle_hours: 4}
      - {id: P8719, state: held, paperwork: filed, idle_hours: 19}
      - {id: P9071, state: moving, paperwork: filed, idle_hours: 26}
    returns:
      - {id: P7054, state: held, paperwork: filed, idle_hours: 65}
    scanners:
      - {id: S68, online: false, queue: 25, idle_hours: 70}
  - hour: 7
    parcels:
      - {id: P4174, state: moving, paperwork: filed, idle_hours: 5}
      - {id: P8719, state: held, paperwork: filed, idle_hours: 20}
      - {id: P9071, state: moving, paperwork: filed, idle_hours: 27}
    returns:
      - {id: P7054, state: held, paperwork: filed, idle_hours: 66}
    scanners:
      - {id: S68, online: false, queue: 25, idle_hours: 71}
alert: {signal: idle for a day, accuses: [P9071, S68, P7054]}
