# Prints the tables of "bench pacduo" from the rows that pacduo.sh writes.
$1 == "cycles" {
  cycles[$2, $3, $4] = $5
  slots[$2, $3, $4] = 100 * $6 / (5 * $7)
  stalls[$2, $3, $4] = 100 * $8 / ($5 * $4)
  idle[$2, $3, $4] = 100 * $9 / ($5 * $4)
}

$1 == "time" {
  kernels[++count] = $2
  bits[$2] = $3
  native[$2] = $4
  first[$2] = $5
  best[$2] = $6
}

END {
  split("plain serialized vectorized", modes)
  print "Modelled cycles, in thousands, on one DSP and on two. Slots is the share of the issued packets' slots in use."
  printf "%-17s", ""
  for (m = 1; m <= 3; m++) printf "%-26s", "| " modes[m]
  printf "\n%-12s%4s ", "kernel", "bits"
  for (m = 1; m <= 3; m++) printf "|%8s%9s%7s ", "one", "two", "slots"
  print ""
  for (i = 1; i <= count; i++) {
    k = kernels[i]
    printf "%-12s%4d ", k, bits[k]
    for (m = 1; m <= 3; m++)
      printf "|%8.0f%9.0f%6.0f%% ", cycles[k, modes[m], 1] / 1000, cycles[k, modes[m], 2] / 1000, slots[k, modes[m], 1]
    print ""
  }

  print "\nWhat each step gains, and what two DSPs do with vectorized code when they issue no packet."
  printf "%-12s%15s%15s%10s%10s%8s\n", "kernel", "serialization", "vectorization", "two DSPs", "stalled", "idle"
  for (i = 1; i <= count; i++) {
    k = kernels[i]
    printf "%-12s%15.2f%15.2f%10.3f%9.0f%%%7.0f%%\n", k, cycles[k, "plain", 1] / cycles[k, "serialized", 1],
      cycles[k, "serialized", 1] / cycles[k, "vectorized", 1], cycles[k, "vectorized", 1] / cycles[k, "vectorized", 2],
      stalls[k, "vectorized", 2], idle[k, "vectorized", 2]
  }

  print "\nHost milliseconds on one thread, beside the same C from gcc -O2 -fno-tree-vectorize."
  printf "%-12s%10s%14s%13s%10s\n", "kernel", "gcc", "first launch", "best launch", "best/gcc"
  for (i = 1; i <= count; i++) {
    k = kernels[i]
    printf "%-12s%10.2f%14.1f%13.2f%10.1f\n", k, native[k], first[k], best[k], best[k] / native[k]
  }
}
