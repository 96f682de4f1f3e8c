# Turns rows of "FAMILY CASE HETERODYNE QEMU NATIVE", in microseconds, into a table with geometric means.
# A word in place of a time ("failed", or "-" for a peer that is missing) also takes the place of what depends on it.

function is_number(value) { return value ~ /^[0-9]/ }
function shown(value, scale) { return is_number(value) ? sprintf("%.2f", value * scale) : value }
function ratio(ours, theirs) { return !is_number(ours) ? ours : !is_number(theirs) ? theirs : ours / theirs }

function add(group, value) {
  if (is_number(value)) logs[group] += log(value)
  else spoilt[group] = value
  counts[group]++
}

function mean(group) { return group in spoilt ? spoilt[group] : exp(logs[group] / counts[group]) }

function row(name, ours, qemu, native, to_qemu, to_native) {
  printf "%-14s%12s%10s%10s%10s%10s\n", name, shown(ours, 1e-6), shown(qemu, 1e-6), shown(native, 1e-6),
    shown(to_qemu, 1), shown(to_native, 1)
}

function close_family() {
  row(family, "", "", "", mean(family " qemu"), mean(family " native"))
  add("qemu", mean(family " qemu"))
  add("native", mean(family " native"))
}

BEGIN { row("", "heterodyne", "qemu", "native", "/qemu", "/native") }

NR > 1 && $1 != family { close_family() }

{
  family = $1
  row("  " $2, $3, $4, $5, ratio($3, $4), ratio($3, $5))
  add(family " qemu", ratio($3, $4))
  add(family " native", ratio($3, $5))
}

END {
  close_family()
  row("overall", "", "", "", mean("qemu"), mean("native"))
}
