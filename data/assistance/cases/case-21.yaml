targets: [P3888, S77, P5105, P3552, P7180]
observations:
  - hour: 8
    parcels:
      - {id: P3888, state: held, paperwork: missing, idle_hours: 55}
      - {id: P5105, state: held, paperwork: filed, idle_hours: 58}
      - {id: P3552, state: held, paperwork: filed, idle_hours: 36}
    returns:
      - {id: P7180, state: held, paperwork: filed, idle_hours: 58}
    scanners:
      - {id: S77, online: false, queue: 6, idle_hours: 52}
  - hour: 9
    parcels:
      - {id: P3888, state: held, paperwork: missing, idle_hours: 56}
      - {id: P5105, state: held, paperwork: filed, idle_hours: 59}
      - {id: P3552, state: held, paperwork: filed, idle_hours: 37}
    returns:
      - {id: P7180, state: held, paperwork: filed, idle_hours: 59}
    scanners:
      - {id: S77, online: false, queue: 6, idle_hours: 53}
alert: {signal: idle for a day, accuses: [P3888, S77, P5105, P3552, P7180]}
