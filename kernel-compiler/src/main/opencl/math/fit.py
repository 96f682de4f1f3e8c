"""Writes fitted_f32.h and fitted_f64.h: the library's constants and minimax approximations. Needs mpmath."""

from pathlib import Path

import mpmath as mp

mp.mp.dps = 70
GRID_POINTS = 600
SPLIT_DEGREE = 9
LN2 = mp.ln2
ROOT_HALF = mp.sqrt(0.5)


def chebyshev_points(low, high, count):
    return [(low + high) / 2 - (high - low) / 2 * mp.cospi((i + mp.mpf(0.5)) / count) for i in range(count)]


def horner(coefficients, x):
    return mp.polyval(coefficients[::-1], x)


def alternating_peaks(errors):
    """The index of the largest error in each run of one sign."""
    peaks = [0]
    for i, error in enumerate(errors):
        if (error > 0) != (errors[peaks[-1]] > 0):
            peaks.append(i)
        elif abs(error) > abs(errors[peaks[-1]]):
            peaks[-1] = i
    return peaks


def remez(target, weight, low, high, degree, denominator_degree, warp):
    """Minimises the largest |weight (P / Q - target)| on a grid, where Q(0) = 1. Returns P, Q and that error."""
    grid = [warp(x) for x in chebyshev_points(mp.mpf(low), mp.mpf(high), GRID_POINTS)]
    values = [target(x) for x in grid]
    weights = [abs(weight(x, value)) for x, value in zip(grid, values)]
    unknowns = degree + denominator_degree + 1
    # The first round interpolates, which gives the later rounds an error that alternates.
    nodes = [(2 * i + 1) * GRID_POINTS // (2 * unknowns) for i in range(unknowns)]
    q = [1]
    for _ in range(12):
        rows = [
            [grid[i] ** k for k in range(degree + 1)]
            + [-values[i] * grid[i] ** k for k in range(1, denominator_degree + 1)]
            + ([(-1) ** n * horner(q, grid[i]) / weights[i]] if len(nodes) > unknowns else [])
            for n, i in enumerate(nodes)
        ]
        solution = list(mp.lu_solve(rows, [values[i] for i in nodes]))
        p, q = solution[: degree + 1], [1] + solution[degree + 1 : unknowns]
        errors = [w * (horner(p, x) / horner(q, x) - v) for x, v, w in zip(grid, values, weights)]
        nodes = alternating_peaks(errors)
        while len(nodes) > unknowns + 1:
            nodes.pop(0 if abs(errors[nodes[0]]) < abs(errors[nodes[-1]]) else -1)
    return p, q, max(abs(error) for error in errors)


class Header:
    """The header of one floating-point format."""

    def __init__(self, width, precision, suffix):
        self.width, self.precision, self.suffix = width, precision, suffix
        self.lines = ["// Written by fit.py. Errors are relative, and are those before the coefficients are rounded.", ""]

    def rounded(self, x):
        return mp.fadd(x, 0, prec=self.precision)

    def literal(self, x):
        mantissa, exponent = float(self.rounded(x)).hex().split("p")
        return f"{mantissa.rstrip('0').rstrip('.')}p{exponent}{self.suffix}"

    def constant(self, name, value):
        self.lines.append(f"#define {name} ({self.literal(value)})")

    def parts(self, name, value, *precisions):
        """A sum of constants. Each is cut toward zero, so that all have one sign."""
        for i, precision in enumerate(precisions):
            part = mp.fadd(value, 0, prec=precision, rounding="d")
            self.constant(f"{name}_{i + 1}", part)
            value -= part

    def evaluate(self, c, x, fma, square):
        """Horner's rule. A long polynomial runs as two chains, which halves its latency."""
        if len(c) <= SPLIT_DEGREE:
            return c[0] if len(c) == 1 else fma(self.evaluate(c[1:], x, fma, square), x, c[0])
        even, odd = (self.chain(c[start::2], square, fma) for start in (1, 2))
        return fma(fma(odd, x, even), x, c[0])

    @staticmethod
    def chain(c, x, fma):
        value = c[-1]
        for coefficient in c[-2::-1]:
            value = fma(value, x, coefficient)
        return value

    def function(self, name, coefficients):
        body = ["const real square = x * x;"] if len(coefficients) > SPLIT_DEGREE else []

        def fma(a, b, c):
            body.append(f"const real p{len(body)} = fma({a}, {b}, {c});")
            return f"p{len(body) - 1}"

        result = self.evaluate([self.literal(c) for c in coefficients], "x", fma, "square")
        self.lines += [f"INLINE real {name}(real x) {{", *(f"    {s}" for s in body), f"    return {result};", "}"]

    def pin(self, p, x, holds):
        """Nudges the last coefficient until the value computed at x, with its roundings, satisfies a condition."""
        step = mp.ldexp(1, -self.precision - 4) / x ** (len(p) - 1)
        for nudge in sorted(range(-64, 65), key=abs):
            c = [self.rounded(c) for c in p[:-1] + [p[-1] + nudge * step]]
            if holds(self.evaluate(c, x, lambda a, b, addend: self.rounded(a * b + addend), self.rounded(x * x))):
                return c
        raise ArithmeticError("no nearby polynomial meets the condition")

    def fit(self, name, meaning, target, weight, low, high, degrees, pin=None, warp=lambda x: x):
        """Degrees are by width: a number for a polynomial, a pair for a ratio."""
        if self.width not in degrees:
            return
        degree = degrees[self.width]
        degree, denominator_degree = degree if isinstance(degree, tuple) else (degree, 0)
        p, q, error = remez(target, weight, low, high, degree, denominator_degree, warp)
        interval = ", ".join(mp.nstr(warp(mp.mpf(end)), 4) for end in (low, high))
        self.lines += ["", f"// {meaning}, for x in [{interval}]. Error {mp.nstr(error, 2)}."]
        if denominator_degree:
            self.function(f"{name}_numerator", p)
            self.function(f"{name}_denominator", q)
        else:
            self.function(f"{name}_polynomial", self.pin(p, *pin) if pin else p)

    def turns_per_radian(self, words):
        self.lines += ["", "// 64 bits of 1 / (2 pi); word 0 is the integer part. Comparisons, as a table would be memory."]
        self.lines += ["INLINE ulong turns_per_radian_word(int index) {", "    ulong bits = 0;"]
        with mp.workprec(64 * words + 64):
            for i in range(1, words):
                word = int(mp.ldexp(1 / (2 * mp.pi), 64 * i)) % 2**64
                self.lines.append(f"    bits = pick(index >= {i}, {word:#018x}UL, bits);")
        self.lines += ["    return bits;", "}"]


def relative(_, value):
    return 1 / value


def of_root(function):
    return lambda square: function(mp.sqrt(square))


def constants(h):
    for name, value in [
        ("PI", mp.pi),
        ("INVERSE_PI", 1 / mp.pi),
        ("ROOT_TWO_PI", mp.sqrt(2 * mp.pi)),
        ("LN_ROOT_TWO_PI", mp.log(2 * mp.pi) / 2),
        ("ROOT_HALF", ROOT_HALF),
        ("LN2", LN2),
        ("LOG2_E", 1 / LN2),
        ("LOG2_10", mp.log(10, 2)),
        ("LOG10_E", 1 / mp.ln10),
        ("LOG10_2", mp.log10(2)),
        ("CBRT2_ODD", (mp.cbrt(2) - mp.cbrt(0.5)) / 2),
        ("CBRT2_EVEN", (mp.cbrt(2) + mp.cbrt(0.5)) / 2 - 1),
    ]:
        h.constant(name, value)
    h.lines += ["", "// Sums of parts. LN2_1 is short enough that its product with any exponent is exact."]
    h.parts("LN2", +LN2, {32: 16, 64: 42}[h.width], h.precision)
    h.parts("LOG10_2", mp.log10(2), h.precision, h.precision)
    h.parts("TWO_THIRDS", mp.mpf(2) / 3, h.precision, h.precision)
    h.parts("PI", +mp.pi, h.precision, h.precision, h.precision)
    h.turns_per_radian({32: 6, 64: 20}[h.width])


def exponentials(h):
    def power(name, base, log, reach, degrees):
        h.fit(name, f"{base}^x = 1 + x P(x)", lambda x: mp.expm1(x * log) / x,
              lambda x, _: x / mp.exp(x * log), -reach, reach, degrees)

    power("exp", "e", 1, 0.3467, {32: 4, 64: 10})
    power("exp2", "2", LN2, 0.5, {32: 4, 64: 10})
    power("exp10", "10", mp.ln10, 0.1506, {32: 5, 64: 10})
    h.fit("expm1", "e^x - 1 = x + x^2 P(x)", lambda x: (mp.expm1(x) - x) / x**2,
          lambda x, _: x**2 / mp.expm1(x), -0.3467, 0.3467, {32: 4, 64: 10})
    h.fit("sinh", "sinh r = r + r x P(x), where x = r^2", of_root(lambda r: (mp.sinh(r) - r) / r**3),
          lambda x, v: x / (1 + x * v), 0, 0.1202, {32: 1, 64: 4})
    h.fit("cosh", "cosh r = 1 + x P(x), where x = r^2", of_root(lambda r: (mp.cosh(r) - 1) / r**2),
          lambda x, v: x / (1 + x * v), 0, 0.1202, {32: 2, 64: 4})


def logarithms(h):
    h.fit("log1p", "ln(1 + x) = x + x^2 P(x)", lambda x: (mp.log1p(x) - x) / x**2,
          lambda x, _: x**2 / mp.log1p(x), ROOT_HALF - 1, 2 * ROOT_HALF - 1, {32: 7})
    h.fit("atanh", "2 atanh s = 2 s + s x P(x), where x = s^2", of_root(lambda s: 2 * (mp.atanh(s) - s) / s**3),
          lambda x, v: x / (2 + x * v), 0, 0.02944, {32: 2, 64: 6})
    h.fit("long_atanh", "2 atanh s = 2 s + 2 s x / 3 + s x^2 P(x), where x = s^2",
          of_root(lambda s: 2 * (mp.atanh(s) - s - s**3 / 3) / s**5), lambda x, _: x**2 / 2, 0, 0.02944, {64: 6})
    h.fit("cbrt", "The cube root, to half precision", mp.cbrt, relative, ROOT_HALF, 2 * ROOT_HALF, {32: 3, 64: 8})


def circular(h):
    # People expect sin(pi / 2) and cos(0) to be 1, and 4 atan(1) to be pi.
    right_angle = h.rounded(mp.pi / 2)
    square = h.rounded(right_angle**2)
    h.fit("sin", "sin r = r (1 + x P(x)), where x = r^2", of_root(lambda r: (mp.sin(r) - r) / r**3),
          lambda x, v: x / (1 + x * v), 0, {32: 1.62, 64: 1.58}[h.width] ** 2, {32: 3, 64: 7},
          pin=(square, lambda p: h.rounded(right_angle * h.rounded(1 + square * p)) >= 1))
    h.fit("tan", "tan r = r P(x) / Q(x), where x = r^2", of_root(lambda r: mp.tan(r) / r),
          relative, 0, {32: 0.807, 64: 0.79}[h.width] ** 2, {32: (1, 2), 64: (3, 3)})
    h.fit("asin", "asin r = r + r x P(x), where x = r^2", of_root(lambda r: (mp.asin(r) - r) / r**3),
          lambda x, v: x / (1 + x * v), 0, 0.25, {32: 4, 64: 11})
    h.fit("atan", "atan r = r + r x P(x), where x = r^2", of_root(lambda r: (mp.atan(r) - r) / r**3),
          lambda x, v: x / (1 + x * v), 0, 1, {32: 7, 64: 18},
          pin=(mp.mpf(1), lambda p: h.rounded(1 + p) == right_angle / 2))


def special(h):
    def stirling(inverse):
        a = 1 / inverse
        return a * (mp.loggamma(a + 1) - a * mp.log(a) + a - mp.log(2 * mp.pi * a) / 2)

    h.fit("erf", "erf r = r P(x) / Q(x), where x = r^2", of_root(lambda r: mp.erf(r) / r),
          relative, 0, {32: 3.85**2, 64: 1}[h.width], {32: (5, 5), 64: (4, 5)})
    # The function changes fastest near zero, so the grid is even in x / (x + 2).
    end = {32: 10.1, 64: 27.3}[h.width]
    h.fit("erfc", "erfc x = e^(-x^2) P(x) / Q(x)", lambda x: mp.erfc(x) * mp.exp(x * x), relative,
          0, end / (end + 2), {32: (4, 5), 64: (9, 10)}, warp=lambda t: 2 * t / (1 - t))
    h.fit("lgamma", "ln gamma(2 + x) = x P(x) / Q(x)", lambda x: mp.loggamma(2 + x) / x,
          relative, -0.5, 0.5, {64: (6, 6)})
    h.fit("stirling", "ln a! = a ln a - a + ln(2 pi a) / 2 + P(x) / a, where x = 1 / a^2", of_root(stirling),
          lambda x, _: mp.sqrt(x), 0, 1 / 256, {64: 4})


def main():
    for header in Header(32, 24, "f"), Header(64, 53, ""):
        for section in constants, exponentials, logarithms, circular, special:
            section(header)
        Path(__file__).with_name(f"fitted_f{header.width}.h").write_text("\n".join(header.lines) + "\n")


if __name__ == "__main__":
    main()
