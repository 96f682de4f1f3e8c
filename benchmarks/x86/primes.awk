# Counts the primes below "limit" by trial division, by their last digit: loops, arithmetic, calls and arrays.
function is_prime(n,    i) {
  for (i = 1; i <= found && primes[i] * primes[i] <= n; i++)
    if (n % primes[i] == 0) return 0
  return 1
}

BEGIN {
  for (n = 2; n < limit; n++) {
    if (is_prime(n)) {
      primes[++found] = n
      ending[substr(n, length(n))]++
    }
  }
  for (digit = 1; digit <= 9; digit++) print digit, ending[digit] + 0
  print found, primes[found]
}
