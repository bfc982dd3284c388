# Which method builds fastest? With repeats, the methods take turns after a warm-up, and a winner is
# named only when the gap exceeds the noise.
version: 1
defaults: # settings for every experiment; an experiment or a flag may override them
  repeats: 5
  properties: none # the race ends sooner, and they are no part of the time to build
  timeout: 60s
experiments:
  - name: doubly-even
    orders: [64, 256, 1024, 2048]
    methods: [swap, strachey-recursive, matlab, most-perfect, bordered]
