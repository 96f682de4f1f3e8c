# shellcheck shell=bash
# Times the parallelizer's PolyBench programs beside PPCG's. docs/parallelizer.md gives the method.

# ppcg_time PLATFORM PROGRAM: the better of two runs, as the program's own timer has it. The first fills the cache.
ppcg_time() {
  local -x POCL_CACHE_DIR=${scratch:?}/cache HETERODYNE_CACHE=$scratch/cache
  local -a runner=(env "OCL_ICD_VENDORS=${vendors[$1]:-}")
  [[ $1 != heterodyne ]] || runner=("${heterodyne:?}" run --)
  for _ in 1 2; do
    (cd "$scratch" && timeout "${HETERODYNE_PPCG_SECONDS:-120}" "${runner[@]}" "$2" 2>/dev/null </dev/null) || true
  done | sort -g | awk 'NR == 1 { best = $1 } END { print NR ? best : "failed" }'
}

# ppcg_row PLATFORM SOURCE
ppcg_row() {
  local source=$2 name ppcg=${HETERODYNE_PPCG:?} support=$scratch/suite/polybench.o
  local -a flags=("-I$scratch/suite/utilities" "-I${source%/*}" "-D${HETERODYNE_DATASET:-MEDIUM}_DATASET" -DPOLYBENCH_TIME)
  local device=--no-opencl-use-gpu
  [[ $1 != heterodyne ]] || device=--opencl-use-gpu
  name=$(basename "$source" .c)
  # The timer covers only the kernel's function. Ours has started OpenCL by then, to fill the arrays, so both are
  # timed from the start of main.
  sed -i -E 's/^ *polybench_start_instruments;//; /^int main/,/^\{/s/^\{/{ polybench_start_instruments;/' "$source"
  "$heterodyne" parallelize "$source" "${flags[@]}" --to opencl -o "$scratch/$name.c" >/dev/null
  cc -O2 -w "${flags[@]}" -o "$scratch/$name" "$scratch/$name.c" "$support" -lOpenCL -lm
  (cd "$scratch" && "$ppcg/bin/ppcg" --target=opencl "$device" "${flags[@]}" -DPOLYBENCH_USE_C99_PROTO "$source" >/dev/null 2>&1)
  cc -O2 -w "${flags[@]}" -DPOLYBENCH_USE_C99_PROTO -DCL_TARGET_OPENCL_VERSION=120 "-I$ppcg" -o "$scratch/$name.ppcg" "$scratch/${name}_host.c" "$scratch/utilities.o" "$support" -lOpenCL -lm
  echo "$name $(ppcg_time "$1" "./$name") $(ppcg_time "$1" "./$name.ppcg")"
}

bench_ppcg() {
  local platform=${HETERODYNE_PEERS:-pocl} source
  [[ -f ${HETERODYNE_POLYBENCH:-}/utilities/benchmark_list ]] || fail 1 "set HETERODYNE_POLYBENCH to the directory of PolyBench/C 4.2.1"
  [[ -x ${HETERODYNE_PPCG:-}/bin/ppcg && -f $HETERODYNE_PPCG/ocl_utilities.c ]] ||
    fail 1 "set HETERODYNE_PPCG to a directory with bin/ppcg, and PPCG's ocl_utilities.c and ocl_utilities.h"
  HETERODYNE_PEERS='' prepare
  [[ $platform == heterodyne ]] || find_peer "$platform" || exit 1
  polybench_copy "$HETERODYNE_POLYBENCH" "$scratch/suite"
  cc -O2 -w -DCL_TARGET_OPENCL_VERSION=120 -c -o "$scratch/utilities.o" "$HETERODYNE_PPCG/ocl_utilities.c"
  echo "PolyBench at size ${HETERODYNE_DATASET:-MEDIUM} on $platform, $(nproc) cores: seconds from the start of main, with warm caches."
  while read -r source; do
    ppcg_row "$platform" "$source"
  done < <(polybench_programs "$scratch/suite" "$@") | awk '
    BEGIN { printf "%-16s%10s%10s%12s\n", "", "ours", "PPCG", "ours/PPCG" }
    $2 == "failed" || $3 == "failed" { printf "%-16s%10s%10s\n", $1, $2, $3; ours_failed += $2 == "failed"; next }
    { printf "%-16s%10.3f%10.3f%12.2f\n", $1, $2, $3, $2 / $3; sum += log($2 / $3); count++; fflush() }
    END { if (count) printf "%-36s%12.2f\n", "geometric mean of " count, exp(sum / count); exit ours_failed || !count }'
}
