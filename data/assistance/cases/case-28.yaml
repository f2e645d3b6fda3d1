targets: [S61, P7431, P5419, P4802, P6830]
observations:
  - hour: 8
    parcels:
      - {id: P7431, state: held, paperwork: missing, idle_hours: 69}
      - {id: P5419, state: held, paperwork: filed, idle_hours: 62}
      - {id: P4802, state: moving, paperwork: filed, idle_hours: 15}
      - {id: P6830, state: moving, paperwork: filed, idle_hours: 14}
    returns: []
    scanners:
      - {id: S61, online: false, queue: 21, idle_hours: 60}
  - hour: 9
    parcels:
      - {id: P7431, state: held, paperwork: missing, idle_hours: 70}
      - {id: P5419, state: held, paperwork: filed, idle_hours: 63}
      - {id: P4802, state: moving, paperwork: filed, idle_hours: 16}
      - {id: P6830, state: moving, paperwork: filed, idle_hours: 15}
    returns: []
    scanners:
      - {id: S61, online: false, queue: 21, idle_hours: 61}
alert: {signal: idle for a day, accuses: [S61, P7431, P5419]}
