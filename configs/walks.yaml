# Which walks give magic squares of order 5, and how many different ones?
version: 1
experiments:
  - name: walks
    orders: 5
    allow: [fail] # most walks are not magic, and that is a finding
    methods:
      - method: uniform-step
        params: # every combination: 15,625 of them
          start-row: 1..n
          start-col: 1..n
          step-row: 0..n-1
          step-col: 0..n-1
          break-row: 0..n-1
          break-col: 0..n-1
