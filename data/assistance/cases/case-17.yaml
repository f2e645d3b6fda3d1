targets: [P5808, P3069, P4387, S95, P3321]
observations:
  - hour: 19
    parcels:
      - {id: P5808, state: held, paperwork: filed, idle_hours: 61}
      - {id: P4387, state: held, paperwork: missing, idle_hours: 56}
      - {id: P3321, state: moving, paperwork: filed, idle_hours: 34}
    returns:
      - {id: P3069, state: moving, paperwork: filed, idle_hours: 35}
    scanners:
      - {id: S95, online: true, queue: 16, idle_hours: 4}
  - hour: 20
    parcels:
      - {id: P5808, state: held, paperwork: filed, idle_hours: 62}
      - {id: P4387, state: held, paperwork: missing, idle_hours: 57}
      - {id: P3321, state: moving, paperwork: filed, idle_hours: 35}
    returns:
      - {id: P3069, state: moving, paperwork: filed, idle_hours: 36}
    scanners:
      - {id: S95, online: true, queue: 16, idle_hours: 5}
alert: {signal: idle for a day, accuses: [P5808, P3069, P4387, P3321]}
