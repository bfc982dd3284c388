# Ranges that depend on the order, lists, a swept base, and methods in Python.
version: 1
plugin-dirs: [methods]
experiments:
  - name: walks
    orders: [3, 5]
    allow: [fail]
    methods:
      - method: uniform-step
        label: walk
        params: {step-row: 0..n-1, break-col: [0, n/2+1]}
  - name: python
    orders: 5..7
    allow: [fail]
    methods:
      - {method: knight, params: {drop: 0..2:2, side: left}}
      - knight
      - {method: turned, params: {base: [siamese, lux]}}
  - name: seeds
    orders: [4, 8]
    methods:
      - shuffle:seed=1..2
      - random:seed=7
