# Each pair of core methods, and how they build:  loshu run configs/lesson.yaml
version: 1
defaults: {stages: true} # the report shows each construction
experiments:
  # siamese walks up and to the right. ij-latin adds two Latin squares.
  - name: odd
    orders: 5
    methods: [siamese, ij-latin]

  # swap reflects a chequer of cells. strachey-recursive repeats a 4 x 4 square in each quadrant.
  - name: doubly-even
    orders: 8
    methods: [swap, strachey-recursive]

  # Both start from the order-5 Siamese square: lux makes each cell a 2 x 2 block, and strachey
  # makes four copies of the whole.
  - name: singly-even
    orders: 10
    methods: [lux, strachey]
