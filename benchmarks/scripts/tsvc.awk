# Judges TSVC's results. Reads the names of the tests with a reordered sum or product, the expected report, and the
# actual one. A line of a report has a name, a digest of the arrays, and three numbers.

function near(a, b) {
  return a == b || (a - b) ^ 2 <= 1e-6 * b ^ 2 + 1e-60
}

FILENAME == ARGV[1] { rounds[$1]; next }
FNR == 1 { next }
FILENAME == ARGV[2] { expected[$1] = $0; names[++count] = $1; next }
{ actual[$1] = $0 }

END {
  # The device's sinf and cosf are not the C library's.
  rounds["s451"]
  for (n = 1; n <= count; n++) {
    name = names[n]
    split(expected[name], want)
    split(actual[name], got)
    close_enough = name in rounds && name in actual && near(got[3], want[3]) && near(got[4], want[4]) && near(got[5], want[5])
    print (expected[name] == actual[name] || close_enough ? "pass" : "fail"), name
  }
}
