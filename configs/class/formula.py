"""The same squares as walk.py, from a formula."""
n = int(input())
for i in range(n):
    print(*(n * ((i + j + (n + 1) // 2) % n) + (i + 2 * j + 1) % n + 1 for j in range(n)))
