targets: [S55, P7691, P7654, P8569]
observations:
  - hour: 15
    parcels:
      - {id: P7691, state: moving, paperwork: filed, idle_hours: 2}
      - {id: P7654, state: held, paperwork: filed, idle_hours: 63}
      - {id: P8569, state: moving, paperwork: filed, idle_hours: 8}
    returns: []
    scanners:
      - {id: S55, online: false, queue: 36, idle_hours: 62}
  - hour: 16
    parcels:
      - {id: P7691, state: moving, paperwork: filed, idle_hours: 3}
      - {id: P7654, state: held, paperwork: filed, idle_hours: 64}
      - {id: P8569, state: moving, paperwork: filed, idle_hours: 9}
    returns: []
    scanners:
      - {id: S55, online: false, queue: 36, idle_hours: 63}
alert: {signal: idle for a day, accuses: [S55, P7654]}
