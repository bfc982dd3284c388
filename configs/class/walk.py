"""The Siamese walk: up and to the right, or down if that cell is taken."""
n = int(input("Order? "))
square = [[0] * n for _ in range(n)]
i, j = 0, n // 2
for value in range(1, n * n + 1):
    square[i][j] = value
    i, j = (i + 1, j) if value % n == 0 else ((i - 1) % n, (j + 1) % n)
print()
for row in square:
    print(*row)
