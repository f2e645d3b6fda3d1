targets: [S14, P5121, P3909, P2184, P2582]
observations:
  - hour: 18
    parcels:
      - {id: P5121, state: held, paperwork: missing, idle_hours: 17}
      - {id: P3909, state: held, paperwork: disputed, idle_hours: 44}
    returns:
      - {id: P2184, state: moving, paperwork: filed, idle_hours: 27}
      - {id: P2582, state: held, paperwork: filed, idle_hours: 14}
    scanners:
      - {id: S14, online: true, queue: 0, idle_hours: 25}
  - hour: 19
    parcels:
      - {id: P5121, state: held, paperwork: missing, idle_hours: 18}
      - {id: P3909, state: held, paperwork: disputed, idle_hours: 45}
    returns:
      - {id: P2184, state: moving, paperwork: filed, idle_hours: 28}
      - {id: P2582, state: held, paperwork: filed, idle_hours: 15}
    scanners:
      - {id: S14, online: true, queue: 0, idle_hours: 26}
alert: {signal: idle for a day, accuses: [S14, P3909, P2184]}
