# What does every method give at an even order, and at an odd one?
version: 1
experiments:
  - name: order-24
    orders: 24
    methods: all # all that need no parameter
  - name: order-25
    orders: 25
    methods: all
