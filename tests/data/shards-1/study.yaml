# Uses every key of config version 1.
version: 1
plugin-dirs: [.]
defaults: {timeout: 90s, memory: 512MiB}
experiments:
  - name: bases
    orders: [6..10:4, 7]
    methods:
      - siamese
      - method: strachey
        label: quadrants
        params: {base: [siamese, ij-latin], columns: edge}
      - method: lux
        params: {base: shuffle, base.seed: [1, 2]}
  - name: walks
    orders: 5
    allow: [fail]
    properties: [pandiagonal]
    methods:
      - {method: uniform-step, params: {step-row: [-2, -1], break-col: [0, 2]}}
  - name: timed
    orders: 3
    repeats: 3
    threads: 1
    normality: fingerprint
    seed: 18446744073709551615
    methods:
      - siamese
      - {method: external, params: {command: [echo, "4 9 2 3 5 7 8 1 6"]}}
