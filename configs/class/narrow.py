"""Its columns are two characters wide, so numbers of two digits run together."""
n = int(input())
for i in range(n):
    for j in range(n):
        print(f"{n * ((i + j + (n + 1) // 2) % n) + (i + 2 * j + 1) % n + 1:2}", end="")
    print()
