# How many different squares do 100 seeds of shuffle give?
version: 1
experiments:
  - name: seeds
    orders: [4, 5, 8, 10]
    methods: ["shuffle:seed=1..100"]
