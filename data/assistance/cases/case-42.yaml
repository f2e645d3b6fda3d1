targets: [P8887, P6513, S46, P7364]
observations:
  - hour: 12
    parcels:
      - {id: P8887, state: held, paperwork: filed, idle_hours: 34}
      - {id: P6513, state: moving, paperwork: filed, idle_hours: 11}
      - {id: P7364, state: held, paperwork: missing, idle_hours: 20}
    returns: []
    scanners:
      - {id: S46, online: false, queue: 27, idle_hours: 44}
  - hour: 13
    parcels:
      - {id: P8887, state: held, paperwork: filed, idle_hours: 35}
      - {id: P6513, state: moving, paperwork: filed, idle_hours: 12}
      - {id: P7364, state: held, paperwork: missing, idle_hours: 21}
    returns: []
    scanners:
      - {id: S46, online: false, queue: 27, idle_hours: 45}
alert: {signal: idle for a day, accuses: [P8887, S46]}
