# shellcheck shell=bash
# Times C programs on one node, beside the same C built by gcc.

# seconds_of OUTPUT COMMAND...
seconds_of() {
  local start=${EPOCHREALTIME/./}
  "${@:2}" >"$1" </dev/null || fail 1 "${*:2} failed"
  echo "$((${EPOCHREALTIME/./} - start))e-6"
}

bench_node() {
  local scale=-DSCALE=${HETERODYNE_BENCH_SCALE:-40} name source native ours
  local -a names=("$@")
  ((${#names[@]})) || mapfile -t names < <(basename --suffix .c "${here:?}"/node/*.c)
  require_build
  require gcc gcc
  scratch=$(mktemp -d)
  trap 'rm -rf "$scratch"' EXIT

  echo "Seconds from start to end, on $(nproc) cores. The node's include compiling the program."
  printf '%-12s%10s%10s%10s\n' '' node gcc node/gcc
  for name in "${names[@]}"; do
    source=$here/node/$name.c
    [[ -f $source ]] || fail 2 "there is no program $source"
    gcc -O2 -fno-tree-vectorize -ffp-contract=off "$scale" "$source" -lm -o "$scratch/native"
    native=$(seconds_of "$scratch/expected" "$scratch/native")
    ours=$(seconds_of "$scratch/found" "${heterodyne:?}" run --nodes 1 --build-options="$scale" -- "$source")
    cmp "$scratch/expected" "$scratch/found" >&2 || fail 1 "$name printed something else on the node"
    awk -v name="$name" -v ours="$ours" -v native="$native" \
      'BEGIN { printf "%-12s%10.2f%10.2f%10.1f\n", name, ours, native, ours / native }'
  done
}
