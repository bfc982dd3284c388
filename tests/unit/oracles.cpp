#include "oracles.hpp"

#include <numeric>

namespace loshu::testing::oracle {
namespace {

Rows zeros(i64 n) {
  Rows rows(n, std::vector<i64>(n));
  return rows;
}

Rows quadrants(const Rows& base) {
  const i64 h = std::ssize(base);
  Rows rows = zeros(2 * h);
  for (i64 i = 0; i < h; ++i) {
    for (i64 j = 0; j < h; ++j) {
      rows[i][j] = base[i][j];
      rows[i + h][j + h] = base[i][j] + h * h;
      rows[i][j + h] = base[i][j] + 2 * h * h;
      rows[i + h][j] = base[i][j] + 3 * h * h;
    }
  }
  return rows;
}

void exchange(Rows& rows, i64 row, i64 first, i64 count) {
  for (i64 j = first; j < first + count; ++j)
    std::swap(rows[row][j], rows[row + rows.size() / 2][j]);
}

}  // namespace

Rows walk(i64 n, i64 row, i64 col, std::pair<i64, i64> step, std::pair<i64, i64> turn) {
  Rows rows = zeros(n);
  for (i64 value = 1; value <= n * n; ++value) {
    rows[row][col] = value;
    const auto [down, right] = value % n == 0 ? turn : step;
    row = ((row + down) % n + n) % n;
    col = ((col + right) % n + n) % n;
  }
  return rows;
}

Rows siamese(i64 n) { return walk(n, 0, n / 2, {-1, 1}, {1, 0}); }

Rows ij_latin(i64 n) {
  std::vector<i64> line(n);
  for (i64 j = 0, value = (n + 1) / 2; j < n; ++j, value = value % n + 1) line[j] = value;
  Rows rows = zeros(n);
  for (auto& row : rows) {
    for (i64 j = 0; j < n; ++j) row[j] = (line[j] - 1) * n + line[n - 1 - j];
    std::rotate(line.begin(), line.end() - 1, line.end());
  }
  return rows;
}

Rows swap(i64 n) {
  Rows rows = zeros(n);
  for (i64 i = 0; i < n; ++i) std::iota(rows[i].begin(), rows[i].end(), i * n + 1);
  for (i64 i = 0; i < n / 2; ++i)
    for (i64 j = 0; j < n; ++j)
      if ((i + j) % 2 == (j < n / 2 ? 0 : 1)) std::swap(rows[i][j], rows[n - 1 - i][n - 1 - j]);
  return rows;
}

Rows lux(const Rows& base) {
  const i64 h = std::ssize(base), k = h / 2;
  std::vector letters(h, std::vector<std::string>(h, "1432"));
  for (i64 i = 0; i <= k + 1; ++i) letters[i].assign(h, i <= k ? "4123" : "1423");
  std::swap(letters[k][k], letters[k + 1][k]);
  Rows rows = zeros(2 * h);
  for (i64 i = 0; i < h; ++i)
    for (i64 j = 0; j < h; ++j)
      for (i64 t = 0; t < 4; ++t)
        rows[2 * i + t / 2][2 * j + t % 2] = 4 * (base[i][j] - 1) + (letters[i][j][t] - '0');
  return rows;
}

Rows strachey(const Rows& base, bool edge) {
  const i64 h = std::ssize(base), k = h / 2, in_middle_row = edge ? 1 : k;
  Rows rows = quadrants(base);
  for (i64 i = 0; i < h; ++i) {
    exchange(rows, i, i == k ? in_middle_row : 0, k);
    exchange(rows, i, edge ? 2 * h - k + 1 : h + 2, k - 1);
  }
  return rows;
}

Rows strachey_recursive(i64 n, bool outer) {
  if (n == 4) return swap(4);
  if (n % 4 == 2) return strachey(siamese(n / 2), false);
  Rows rows = quadrants(strachey_recursive(n / 2, outer));
  for (i64 i = 0; i < n / 2; ++i) {
    exchange(rows, i, 0, n / 4);
    exchange(rows, i, outer ? n - n / 4 : n / 2, n / 4);
  }
  return rows;
}

Rows product(const Rows& outer, const Rows& inner) {
  const i64 b = std::ssize(inner);
  Rows rows;
  for (const auto& outer_row : outer) {
    for (const auto& inner_row : inner) {
      rows.emplace_back();
      for (const i64 block : outer_row)
        for (const i64 cell : inner_row) rows.back().push_back(b * b * (block - 1) + cell);
    }
  }
  return rows;
}

std::vector<Rows> order_four() {
  std::vector<std::pair<unsigned, std::array<i64, 4>>> lines;
  for (i64 k = 0; k < 4096; ++k) {
    const std::array<i64, 4> line{k % 16 + 1, k / 16 % 16 + 1, k / 256 + 1,
                                  31 - k % 16 - k / 16 % 16 - k / 256};
    if (line[3] < 1 || line[3] > 16) continue;
    const unsigned used = 1U << line[0] | 1U << line[1] | 1U << line[2] | 1U << line[3];
    if (std::popcount(used) == 4) lines.emplace_back(used, line);
  }
  std::vector<Rows> squares;
  for (const auto& [used_a, a] : lines) {
    for (const auto& [used_b, b] : lines) {
      if ((used_a & used_b) != 0) continue;
      // The diagonals and the outer columns fix the third row, given its first cell.
      const i64 *top = a.data(), *second = b.data();
      for (i64 first = 1; first <= 16; ++first) {
        const i64 c1 = top[0] + second[0] + first - top[3] - second[2];
        const i64 c3 = second[1] + second[2] - first, c2 = 34 - first - c1 - c3;
        const i64 third[] = {first, c1, c2, c3};
        unsigned used = used_a | used_b;
        for (int j = 0; j < 4 && (used & 1) == 0; ++j)
          for (const i64 value : {third[j], 34 - top[j] - second[j] - third[j]})
            used |= value >= 1 && value <= 16 ? 1U << value : 1U;
        if (used != 0x1fffe || top[0] + second[1] + c2 != top[3] + second[3] + c3) continue;
        Rows rows{{a.begin(), a.end()}, {b.begin(), b.end()}, {third, third + 4}, {}};
        for (int j = 0; j < 4; ++j) rows[3].push_back(34 - top[j] - second[j] - third[j]);
        squares.push_back(rows);
      }
    }
  }
  return squares;
}

}  // namespace loshu::testing::oracle
