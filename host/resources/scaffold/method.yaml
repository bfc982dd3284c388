# Compares {{{name}}} with every other method:  loshu run compare.yaml --overwrite
version: 1
plugin-dirs: [{{#is_built}}build{{/is_built}}{{^is_built}}.{{/is_built}}]
experiments:
  - name: small
    orders: 3..31
    methods: all
  - name: speed
    orders: 1023..1026  # two odd orders, a multiple of 4, and a 4k+2
    methods: all
    repeats: 5
    properties: none
