targets: [S17, P3135, P4144, P8332, P5575]
observations:
  - hour: 17
    parcels:
      - {id: P3135, state: held, paperwork: filed, idle_hours: 28}
      - {id: P4144, state: held, paperwork: filed, idle_hours: 23}
      - {id: P8332, state: moving, paperwork: filed, idle_hours: 35}
      - {id: P5575, state: held, paperwork: filed, idle_hours: 15}
    returns: []
    scanners:
      - {id: S17, online: false, queue: 23, idle_hours: 46}
  - hour: 18
    parcels:
      - {id: P3135, state: held, paperwork: filed, idle_hours: 29}
      - {id: P4144, state: held, paperwork: filed, idle_hours: 24}
      - {id: P8332, state: moving, paperwork: filed, idle_hours: 36}
      - {id: P5575, state: held, paperwork: filed, idle_hours: 16}
    returns: []
    scanners:
      - {id: S17, online: false, queue: 23, idle_hours: 47}
alert: {signal: idle for a day, accuses: [S17, P3135, P8332]}
