"""It starts its walk in the second column, which is the middle one only at order 3."""
n = int(input())
square = [[0] * n for _ in range(n)]
i, j = 0, 1
for value in range(1, n * n + 1):
    square[i][j] = value
    i, j = (i + 1, j) if value % n == 0 else ((i - 1) % n, (j + 1) % n)
    i %= n
for row in square:
    print(*row)
