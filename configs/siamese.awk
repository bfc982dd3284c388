# Prints the Siamese square of the odd order n, a row on each line.
BEGIN {
  for (i = 0; i < n; i++)
    for (j = 0; j < n; j++)
      printf "%d%s", n * ((i + j + (n + 1) / 2) % n) + (i + 2 * j + 1) % n + 1, j + 1 < n ? " " : "\n"
}
