# shellcheck shell=bash
# Times the kernels of unmodified OpenCL programs beside the peers. docs/benchmarks.md gives the method.

# outside_row PLATFORM SUITE NAME DIRECTORY COMMAND
outside_row() {
  local times=${here:?}/target/outside/$3.$1
  rm -f "$times"
  if (cd "$4" && STOPWATCH_FILE=$times LD_PRELOAD=$here/target/stopwatch.so run_cold "$1" bash -c "$5") \
    >"$times.log" 2>&1 </dev/null && [[ -s $times ]]; then
    echo "$1 $2 $3 $(tail -n1 "$times") ok"
  else
    say "$3 failed on $1; see $times.log"
    echo "$1 $2 $3 - - - - failed"
  fi
}

# bench_outside LIST [NAME...]
bench_outside() {
  [[ -f ${1:-} ]] || fail 2 "name a file with a line for each program: SUITE NAME DIRECTORY COMMAND..."
  local results=$here/target/results-outside.txt suite name directory words platform
  HETERODYNE_PEERS=${HETERODYNE_PEERS-intel pocl} prepare
  local -a platforms=(heterodyne "${peers[@]?}")
  make --silent --directory "$here" target/stopwatch.so
  mkdir -p "$here/target/outside"
  while read -r suite name directory words; do
    [[ $name && ($# == 1 || " ${*:2} " == *" $name "* || " ${*:2} " == *" $suite "*) ]] || continue
    say "running $name"
    for platform in "${platforms[@]}"; do outside_row "$platform" "$suite" "$name" "$directory" "$words"; done
  done < <(tr -d '\r' <"$1" && echo) >"$results"
  table "Builds, ms" "$results" "${platforms[*]}" build families
  table "All launches, ms" "$results" "${platforms[*]}" first kernels
  table "Builds and launches, ms" "$results" "${platforms[*]}" best families
  ! grep -q '^heterodyne .* failed$' "$results"
}
