targets: [P4584, P8530, S90]
observations:
  - hour: 20
    parcels:
      - {id: P8530, state: held, paperwork: missing, idle_hours: 53}
    returns:
      - {id: P4584, state: held, paperwork: disputed, idle_hours: 38}
    scanners:
      - {id: S90, online: true, queue: 0, idle_hours: 21}
  - hour: 21
    parcels:
      - {id: P8530, state: held, paperwork: missing, idle_hours: 54}
    returns:
      - {id: P4584, state: held, paperwork: disputed, idle_hours: 39}
    scanners:
      - {id: S90, online: true, queue: 0, idle_hours: 22}
alert: {signal: idle for a day, accuses: [P4584, P8530]}
