# shellcheck shell=bash
# Runs the kernels of benchmarks/faults and their correct twins under each checker.

# due FILE: prints "KERNEL KIND LINE" for each finding that is due.
due() {
  awk 'match($0, /^KERNEL\([a-z_]+/) { kernel = substr($0, 8, RLENGTH - 7) }
       sub(/.*\/\/! /, "") { print (NF == 3 ? $3 : kernel), $1, NR }' "$1" | sort
}

# found_by_heterodyne FILE OPTIONS KERNEL...: the same for what is found, and anything else that is printed.
found_by_heterodyne() {
  { run_cold heterodyne-check "${here:?}/target/faults" "$@" 2>&1 || true; } |
    awk -F': ' '/^heterodyne: [^ ]*:[0-9]+: / { kind = $3; line = $2; sub(/.*:/, "", line); next }
                kind && sub(/^    in kernel /, "") { sub(/,.*/, ""); print $0, kind, line; kind = ""; next }
                !/^(  |heterodyne: [0-9]+ faults?$)/' | sort -u
}

# Oclgrind is given one kernel at a time, and any complaint counts.
count_by_oclgrind() {
  local file=$1 options=$2 kernel count=0
  for kernel in "${@:3}"; do
    oclgrind --data-races --uniform-writes --uninitialized "$here/target/faults" "$file" "$options" "$kernel" 2>&1 |
      grep -E "Kernel: +$kernel" >/dev/null && count=$((count + 1))
  done
  echo "$count"
}

bench_faults() {
  local file options expected found twins missed status=0
  local -a kernels theirs
  prepare
  cd "$here/faults" || exit
  printf '%-18s%9s%12s%13s%12s%13s\n' '' kernels heterodyne 'false alarms' oclgrind 'false alarms'
  for file in *.cl; do
    options="-w -I$PWD"
    [[ $file != opencl2.cl ]] || options+=" -cl-std=CL2.0"
    mapfile -t kernels < <(grep -oP '^KERNEL\(\K\w+' "$file")
    # A child's findings are under the name of its block.
    expected=$(due "$file" | sed -E 's/^child[a-z_]*/__block/' | sort)
    found=$(found_by_heterodyne "$file" "$options -DFAULTY" "${kernels[@]}" | sed -E 's/^__block_[0-9]+/__block/' | sort)
    twins=$(found_by_heterodyne "$file" "$options" "${kernels[@]}")
    diff <(echo "$expected") <(echo "$found") >&2 || status=1
    [[ -z $twins ]] || { echo "$twins" >&2 && status=1; }
    missed=$(comm -23 <(echo "$expected") <(echo "$found") | wc -l)
    theirs=(- -)
    if [[ ${peers[*]-} == *oclgrind* && $file != opencl2.cl ]]; then
      theirs=("$(count_by_oclgrind "$file" "$options -DFAULTY" "${kernels[@]}")")
      theirs+=("$(count_by_oclgrind "$file" "$options" "${kernels[@]}")")
    fi
    printf '%-18s%9s%12s%13s%12s%13s\n' "$file" "${#kernels[@]}" $((${#kernels[@]} - missed)) \
      "$(grep -c . <<<"$twins" || true)" "${theirs[@]}"
  done
  return $status
}
