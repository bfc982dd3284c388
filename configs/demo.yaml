# The six core methods, beside MATLAB's magic(n):  loshu run configs/demo.yaml
version: 1
experiments:
  - name: small
    orders: 4..200 # each method runs at the orders that it covers
    methods: &all [siamese, ij-latin, lux, strachey, swap, strachey-recursive, matlab]

  - name: large # a hundred million cells each, and none is ever held in memory
    orders: 10000..10002
    methods: *all # the same list
    properties: none
