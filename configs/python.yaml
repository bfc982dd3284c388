# Two methods in Python, beside the bundled ones that they repeat. The second needs NumPy.
version: 1
plugin-dirs: [methods]
experiments:
  - name: steps
    orders: [5, 7]
    methods: [siamese, "py-walk:up=0..n-1,right=0..n-1"]
    allow: [fail]
  - name: bases
    orders: [10, 1002]
    methods: [lux, py-lux, "py-lux:base=py-walk", "lux:base=py-walk"]
