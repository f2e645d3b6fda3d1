targets: [P2504, P6685, P1672, P2267, S96]
observations:
  - hour: 18
    parcels:
      - {id: P2504, state: held, paperwork: filed, idle_hours: 56}
      - {id: P6685, state: moving, paperwork: filed, idle_hours: 23}
      - {id: P1672, state: held, paperwork: missing, idle_hours: 32}
      - {id: P2267, state: moving, paperwork: filed, idle_hours: 25}
    returns: []
    scanners:
      - {id: S96, online: true, queue: 22, idle_hours: 0}
  - hour: 19
    parcels:
      - {id: P2504, state: held, paperwork: filed, idle_hours: 57}
      - {id: P6685, state: moving, paperwork: filed, idle_hours: 24}
      - {id: P1672, state: held, paperwork: missing, idle_hours: 33}
      - {id: P2267, state: moving, paperwork: filed, idle_hours: 26}
    returns: []
    scanners:
      - {id: S96, online: true, queue: 22, idle_hours: 1}
alert: {signal: idle for a day, accuses: [P2504, P1672, P2267]}
