# How do a square's rank, and the water that it holds, depend on its method and its order?
# The report plots both. The ranks of matlab's squares lie on three lines: n, n/2 + 2 and 3.
version: 1
experiments:
  - name: rank-and-water
    orders: 3..32
    methods: [matlab, lux, bordered, franklin]
    measures: [rank, water]
