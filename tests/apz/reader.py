#!/usr/bin/env python3
"""reader.py [--index] FILE: print the text of an apz file, or its airports with their boxes.

This follows docs/apz.md and shares nothing with the library. It needs the zstd command.
"""

import struct
import subprocess
import sys
import zlib


class Column:
    def __init__(self, data):
        self.data, self.at = data, 0

    def take(self, size):
        self.at += size
        assert self.at <= len(self.data)
        return self.data[self.at - size : self.at]

    def byte(self):
        return self.take(1)[0]

    def number(self):
        byte = self.byte()
        return byte if byte < 128 else byte - 128 + 128 * self.number()

    def piece(self):
        return self.take(self.data.index(b"\n", self.at) + 1 - self.at)[:-1]

    def more(self):
        return self.at < len(self.data)


def columns_of(part):
    data = subprocess.run(
        ["zstd", "-dc"], input=part[4:], stdout=subprocess.PIPE, check=True
    ).stdout
    assert struct.unpack("<I", part[:4]) == (len(data),)
    whole = Column(data)
    sizes = [whole.number() for _ in range(whole.number())]
    return [Column(whole.take(size)) for size in sizes]


def spell(value, spelling, width):
    sign = "-" if value < 0 else " " if spelling & 32 else ""
    whole, decimals = divmod(abs(value), 10**8)
    digits = f"{whole:0{width if spelling & 16 else 1}}." + f"{decimals:08}"[: spelling & 15]
    return (sign + digits).encode()


class Body:
    def __init__(self, columns):
        self.columns = columns
        self.bits = (byte >> i & 1 for byte in columns[9].data for i in range(8))
        self.p, self.handles = [(0, 0)], [[]]
        self.mark, self.direction, self.lattice, self.current = 0, 1, 0, 2

    def value(self, count):
        return sum(next(self.bits) << i for i in range(count))

    def symbol(self, column):
        byte = self.columns[column].byte()
        if byte >= 248:
            self.lattice, byte = byte - 248, self.columns[column].byte()
        return divmod(byte, 40)

    def corrected(self, prediction, mode, length):
        lengths, unit, pair = [length, length], 10**self.lattice, []
        if length:
            shape = self.columns[7 if mode else 6].byte()
            lengths[0 if shape % 2 else 1] -= (shape + 1) // 2
        for v, n in zip(prediction, lengths, strict=True):
            b = self.value(n)
            residual = (b + 2**n) // 2 * (-1 if b % 2 else 1)
            pair.append(((v + unit // 2) // unit + residual) * unit)
        return tuple(pair)

    def position(self, has_text):
        mode, length = self.symbol(1 if has_text else self.current)
        symbol, p = 40 * mode + length, self.p
        if mode in (2, 3) or symbol == 160:
            n = self.columns[8].byte()
            self.mark = len(p) - 1 - (2 ** (n - 1) + self.value(n - 1) if n else 0)
        if mode == 2 or symbol == 161:
            self.direction = 1
        if mode == 3 or symbol == 162:
            self.direction = -1
        before = self.mark
        if symbol != 160 and 0 <= before + self.direction < len(p):
            self.mark += self.direction
        if mode == 4:
            p.append(p[self.mark])
        else:
            step = [a + b - c for a, b, c in zip(p[-1], p[self.mark], p[before], strict=True)]
            p.append(self.corrected(step if mode else p[-1], mode, length))
        self.handles.append([])
        self.current = 4 if mode else 3

    def control(self, sign):
        mode, length = self.symbol(5)
        handles = self.handles[self.mark if mode >= 2 else -1]
        handle = handles[-1 if mode >= 4 else 0] if mode and handles else (0, 0)
        factor, latest = -sign if mode in (3, 5) else sign, self.p[-1]
        control = self.corrected(
            [a + factor * h for a, h in zip(latest, handle, strict=True)], mode, length
        )
        self.handles[-1].append([sign * (c - a) for c, a in zip(control, latest, strict=True)])
        return control

    def pair(self, kind, has_text):
        if kind in (1, 4):
            self.position(has_text)
        return self.p[-1] if kind <= 2 else self.control(1 if kind == 3 else -1)

    def text(self):
        templates, source, out = [], self.columns[10], bytearray()
        while source.more():
            column, spelling, *kinds = source.take(4)
            kinds = [kind for kind in kinds if kind] + [0]
            templates.append((column, spelling, [(source.take(source.byte()), k) for k in kinds]))
        while self.columns[0].more():
            column, spelling, steps = templates[self.columns[0].number()]
            for literal, kind in steps:
                out += (self.columns[column].piece() if column else b"") + literal
                if kind:
                    x, y = self.pair(kind, column)
                    out += spell(y, spelling, 2) + b" " + spell(x, spelling, 3)
            if column:
                self.current = 2
        return out


def blocks(data):
    file, number = Column(data), 0
    assert file.take(5) == b"\x89APZ\x01"
    while True:
        head = file.take(24)
        size, _, index_size, body_size, body_sum, head_sum = struct.unpack("<6I", head)
        index, body = file.take(index_size), file.take(body_size)
        assert (zlib.crc32(body), zlib.crc32(head[:20] + index, number)) == (body_sum, head_sum)
        if not size:
            assert not file.more()
            return
        yield size, index, body
        number += 1


def main():
    with open(sys.argv[-1], "rb") as file:
        data = file.read()
    for size, index, body in blocks(data):
        if sys.argv[1] == "--index":
            _, corners, sizes, ids = (columns_of(index) + [Column(b"")] * 3)[:4]
            while ids.more():
                west, south = corners.number() - 1800, corners.number() - 900
                box = west, south, west + sizes.number(), south + sizes.number()
                print(ids.piece().decode("latin-1"), *(side / 10 for side in box))
        else:
            columns = columns_of(body)
            text = columns[0].data if len(columns) == 1 else Body(columns).text()
            assert len(text) == size
            sys.stdout.buffer.write(text)


if __name__ == "__main__":
    main()
