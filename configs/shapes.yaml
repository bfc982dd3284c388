# Cubes, hypercubes and rectangles:  loshu run configs/shapes.yaml
version: 1
experiments:
  - name: cubes
    orders: 3..9
    dimensions: 3
    methods: all
  - name: hypercubes
    orders: 3..6
    dimensions: 4
    methods: all
  - name: rectangles
    orders: [2x4, 3x5, 4x6, 5x9]
    methods: all
