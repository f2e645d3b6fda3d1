targets: [S38, P3448, P1952, P8391, P9761]
observations:
  - hour: 16
    parcels:
      - {id: P3448, state: moving, paperwork: filed, idle_hours: 30}
      - {id: P1952, state: moving, paperwork: filed, idle_hours: 8}
      - {id: P8391, state: held, paperwork: filed, idle_hours: 20}
    returns:
      - {id: P9761, state: held, paperwork: filed, idle_hours: 69}
    scanners:
      - {id: S38, online: false, queue: 0, idle_hours: 48}
  - hour: 17
    parcels:
      - {id: P3448, state: moving, paperwork: filed, idle_hours: 31}
      - {id: P1952, state: moving, paperwork: filed, idle_hours: 9}
      - {id: P8391, state: held, paperwork: filed, idle_hours: 21}
    returns:
      - {id: P9761, state: held, paperwork: filed, idle_hours: 70}
    scanners:
      - {id: S38, online: false, queue: 0, idle_hours: 49}
alert: {signal: idle for a day, accuses: [S38, P3448, P9761]}
