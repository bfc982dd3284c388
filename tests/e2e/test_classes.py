"""A class's answers, laid out at random as a teacher might, come back under the right names."""

import csv
import random

from harness import known_square, records

NAMES = ["Ann", "Bob Roe", "Cy", "Dee", "Émile", "Fay O.", "Gus", "Hal"]


def answers(chance):
    """For each pupil, rows with None for a blank. Two at least are whole."""
    right = known_square(chance.choice(["methods/siamese.3"] * 3 + ["famous/durer"]))
    n = len(right)
    kinds = ["right", "wrong"] + chance.choices(["right", "wrong", "half", "blank"], k=4)
    chance.shuffle(kinds)
    for name, kind in zip(chance.sample(NAMES, len(kinds)), kinds):
        cells = sum(right, [])
        if kind == "wrong":
            i, j = chance.sample(range(n * n), 2)
            cells[i], cells[j] = cells[j], cells[i]
        for k in chance.sample(range(n * n), {"half": chance.randint(1, n * n // 2),
                                              "blank": n * n}.get(kind, 0)):
            cells[k] = None
        yield name, [cells[r * n:r * n + n] for r in range(n)]


def class_sheet(chance):
    """Its cells by row and column, and each pupil's name and range."""
    sheet, planted = {}, []
    is_name_above, has_sums = chance.random() < 0.5, chance.random() < 0.3
    left = chance.randrange(2) if is_name_above else 1
    mark_gap = chance.choice([None, None, 1, 2])
    has_comments, spacing = is_name_above and chance.random() < 0.3, chance.randint(1, 2)
    top = 0
    if chance.random() < 0.7:
        sheet[0, 0], top = "Year 7 homework: magic squares", 2
    for name, rows in answers(chance):
        n = len(rows)
        sheet[top, 0] = name
        top += is_name_above
        for r in range(n):
            sheet.update({(top + r, left + c): rows[r][c] for c in range(n)})
            if has_sums:
                sheet[top + r, left + n] = sum(filter(None, rows[r]))
                sheet[top + n, left + r] = sum(row[r] or 0 for row in rows)
        if mark_gap:
            sheet[top, left + n + has_sums + mark_gap] = chance.choice([7, 10, "8 / 10", "B"])
        planted.append((name, f"{chr(65 + left)}{top + 1}:{chr(64 + left + n)}{top + n}"))
        top += n + has_sums
        if has_comments:
            sheet[top, 0] = chance.choice(["Well done!", f"See me on day {top}."])
        top += has_comments + spacing
    return {place: value for place, value in sheet.items() if value is not None}, planted


def save(sheet, path):
    height, width = (max(line) + 1 for line in zip(*sheet))
    with open(path, "w", newline="") as file:
        csv.writer(file).writerows([sheet.get((r, c)) for c in range(width)] for r in range(height))


def test_each_pupil_has_one_answer_in_the_right_cells():
    planted = []
    for seed in range(400):
        sheet, pupils = class_sheet(random.Random(seed))
        save(sheet, f"{seed}.csv")
        planted += [(f"{seed}.csv", *pupil) for pupil in pupils]
    found = records("verify", *(f"{seed}.csv" for seed in range(400)), status=1)
    assert [(block["source"], block["title"], block["range"]) for block in found] == planted
