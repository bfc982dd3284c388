# The six core methods, beside MATLAB's magic(n):  loshu run configs/demo.yaml
# Each experiment ends with a square of a hundred million cells, which is never held in memory.
version: 1
experiments:
  - name: odd
    orders: [5..199:2, 10001]
    methods: [siamese, ij-latin, matlab]
  - name: doubly-even
    orders: [8..200:4, 10000]
    methods: [swap, strachey-recursive, matlab]
  - name: singly-even
    orders: [6..198:4, 10002]
    methods: [strachey, lux, matlab]
