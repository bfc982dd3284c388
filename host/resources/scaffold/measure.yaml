# Takes {{{name}}} of every method's squares:  loshu run compare.yaml --overwrite
version: 1
plugin-dirs: [{{#is_built}}build{{/is_built}}{{^is_built}}.{{/is_built}}]
experiments:
  - name: small
    orders: 3..16
    methods: all
    measures: [{{{name}}}]
