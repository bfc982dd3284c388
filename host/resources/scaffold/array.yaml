# Compares {{{name}}} with every other method:  loshu run compare.yaml --overwrite
version: 1
plugin-dirs: [{{#is_built}}build{{/is_built}}{{^is_built}}.{{/is_built}}]
experiments:
  - name: small
{{#is_rectangle}}
    orders: [4x6, 4x8, 8x4, 8x12, 5x7]
{{/is_rectangle}}
{{^is_rectangle}}
    orders: 3..12
    dimensions: 3
{{/is_rectangle}}
    methods: all
  - name: speed
    orders: {{#is_rectangle}}1000x1004{{/is_rectangle}}{{^is_rectangle}}96x96x96{{/is_rectangle}}
    methods: all
    repeats: 5
    properties: none
