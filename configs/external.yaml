# Any program that prints a square can be a method.
version: 1
experiments:
  - name: script
    orders: [7, 101]
    methods:
      - siamese
      - ij-latin
      - method: external
        label: siamese.awk
        params:
          command: [awk, -v, "n={order}", -f, siamese.awk] # no shell; it runs in this file's folder
          orders: 1..999:2
