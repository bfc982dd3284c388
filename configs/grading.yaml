# Grades a class's programs:  loshu run configs/grading.yaml
# Each reads an odd order, and should print a magic square. Two of these four are wrong.
version: 1
experiments:
  - name: homework
    orders: [3, 5, 7, 15]
    timeout: 10s # for a program that never ends
    methods:
      - method: external
        params:
          each: class/*.py # it starts at this file's folder
          command: [python3, "{file}"]
          input: "{order}"
