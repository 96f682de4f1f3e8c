#!/usr/bin/env python3
"""Prints tables.h. It needs mpmath."""

from mpmath import atan, cos, log, mp, mpf, nint, pi, sin

mp.prec = 300


def cut(value, bits):
    """The nearest multiple of 2^-bits."""
    return float(nint(value * 2**bits) / 2**bits)


def pair(value, bits=None):
    head = float(value) if bits is None else cut(value, bits)
    return f"{{{head.hex()}, {float(value - head).hex()}}}"


def table(name, comment, pairs):
    print(f"\n// {comment}\nstatic const Sum {name}[] = {{")
    for i in range(0, len(pairs), 2):
        print("    " + ", ".join(pairs[i : i + 2]) + ",")
    print("};")


def parts(value, places):
    for bits in places:
        part = cut(value, bits)
        value -= part
        yield part.hex()


ln2_head = cut(log(2), 37)
print(f"""// Written by tables.py.
#pragma once

#include "real.h"

enum {{ EXP_STEP_BITS = 5, EXP_STEPS = 32, LOG_STEPS = 64, LOG_FIRST = 48, ANGLE_STEPS = 32, TANGENT_STEPS = 16 }};

// The head has 37 bits, so that its multiples are exact.
#define LN2_HEAD {ln2_head.hex()}
#define LN2_TAIL {float(log(2) - ln2_head).hex()}

static const Sum LOG2_E = {pair(1 / log(2))};
static const Sum LOG10_E = {pair(1 / log(10))};
static const Sum HALF_PI = {pair(pi / 2)};
// The first three have 33 bits.
static const double HALF_PI_PARTS[] = {{
    {", ".join(parts(pi / 2, [32, 65, 98, 151]))},
}};""")
table("EXP_TABLE", "2^(i / 32)", [pair(2 ** (mpf(i) / 32)) for i in range(32)])
table("LOG_TABLE", "ln ((48 + i) / 64), with heads cut as LN2_HEAD is", [pair(log(mpf(i) / 64), 37) for i in range(48, 97)])
table("SINE_TABLE", "sin (i / 32)", [pair(sin(mpf(i) / 32)) for i in range(26)])
table("COSINE_TABLE", "cos (i / 32)", [pair(cos(mpf(i) / 32)) for i in range(26)])
table("ARC_TANGENT_TABLE", "atan (i / 16)", [pair(atan(mpf(i) / 16)) for i in range(17)])
