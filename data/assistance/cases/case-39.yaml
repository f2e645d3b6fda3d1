targets: [P8899, P2191, S75, P8511]
observations:
  - hour: 6
    parcels:
      - {id: P2191, state: held, paperwork: filed, idle_hours: 46}
    returns:
      - {id: P8899, state: held, paperwork: missing, idle_hours: 28}
    scanners:
      - {id: S75, online: false, queue: 0, idle_hours: 37}
  - hour: 7
    parcels:
      - {id: P2191, state: held, paperwork: filed, idle_hours: 47}
    returns:
      - {id: P8899, state: held, paperwork: missing, idle_hours: 29}
    scanners:
      - {id: S75, online: false, queue: 0, idle_hours: 38}
alert: {signal: idle for a day, accuses: [P8899, P2191, S75]}
