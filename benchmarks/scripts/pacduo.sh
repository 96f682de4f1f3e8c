# shellcheck shell=bash
# The PACDUO's benchmark. docs/pacduo.md gives the method.

# dsp_cycles MODE OPTIONS DSPS KERNEL...: prints "cycles KERNEL MODE DSPS CYCLES OPERATIONS PACKETS STALLS IDLE".
dsp_cycles() {
  local mode=$1 options=$2 dsps=$3
  shift 3
  say "modelling $mode code on $dsps"
  echo "{\"agents\": {\"pacduo\": {\"computeUnits\": $dsps}}}" >"${scratch:?}/platform.json"
  "${heterodyne:?}" profile --device pacduo --platform "$scratch/platform.json" --json "$scratch/profile.json" -- \
    "${here:?}/target/dsp" "$options" 0 "$@" >/dev/null 2>"$scratch/messages" || fail 1 "$(cat "$scratch/messages")"
  jq -r --arg run "$mode $dsps" '.kernels[] | "cycles \(.name) \($run) \(.cycles) \(.instructions)"
    + " \(.counters.packets) \(.counters.stallCycles // 0) \(.figures.idleCycles)"' "$scratch/profile.json"
}

bench_pacduo() {
  local dsps
  require jq jq
  require_build
  make --silent --directory "$here" target/dsp
  scratch=$(mktemp -d)
  trap 'rm -rf "$scratch"' EXIT
  export HETERODYNE_CACHE=$scratch/cache
  {
    for dsps in 1 2; do
      dsp_cycles plain -fno-serialize "$dsps" "$@"
      dsp_cycles serialized -fno-vectorize "$dsps" "$@"
      dsp_cycles vectorized '' "$dsps" "$@"
    done
    say "timing on one thread"
    "$heterodyne" run --device pacduo --threads 1 -- "$here/target/dsp" '' "${HETERODYNE_BENCH_SECONDS:-1}" "$@" |
      sed 's/^/time /'
  } >"$here/target/results-pacduo.txt"
  awk -f "$here/scripts/pacduo.awk" "$here/target/results-pacduo.txt"
}
