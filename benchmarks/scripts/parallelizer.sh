# shellcheck shell=bash
# The outside suites of the parallelizer's C side. docs/parallelizer.md gives the method.

# polybench_copy SUITE COPY: the programs print two decimals, and the copy prints every bit.
polybench_copy() {
  rm -rf "$2"
  mkdir -p "$2"
  cp -r "$1"/{utilities,datamining,linear-algebra,medley,stencils} "$2"
  find "$2" -name '*.h' -exec sed -i -E 's/"%0\.2l?f "/"%a "/' {} +
  cc -O2 -w -DPOLYBENCH_TIME -c -o "$2/polybench.o" "$2/utilities/polybench.c"
}

# polybench_programs SUITE [NAME...]: prints their paths.
polybench_programs() {
  local path
  while read -r path; do
    if (($# == 1)) || [[ " ${*:2} " == *" $(basename "$path" .c) "* ]]; then echo "$1/$path"; fi
  done <"$1/utilities/benchmark_list"
}

# mapped_lines JSON: the lines of the loops that are a dimension of some kernel.
mapped_lines() {
  jq -r '.loops[] | select(.parallel and (.reason | test("it is dimension"))) | .line' "$1"
}

# polybench_one COPY SOURCE: stops at the first step that fails, and leaves its name in $step.
polybench_one() {
  local work=$1 source=$2 out=$1/${2##*/}
  local -a flags=("-I$work/utilities" "-I${source%/*}") macros=("-D${HETERODYNE_DATASET:-MINI}_DATASET" -DPOLYBENCH_DUMP_ARRAYS)
  out=${out%.c}
  step="the sequential program"
  cc -w "${flags[@]}" "${macros[@]}" -o "$out.sequential" "$source" "$work/polybench.o" -lm && "$out.sequential" 2>"$out.expected" || return
  step="parallelize --to opencl"
  "${heterodyne:?}" parallelize "$source" "${flags[@]}" "${macros[@]}" --to opencl -o "$out.c" --json "$out.json" || return
  step="a parallel kernel in the timed function"
  mapped_lines "$out.json" | awk -v from="$(grep -n 'pragma scop' "$source" | cut -d: -f1)" '$1 > from { found = 1 } END { exit !found }' || return
  step="building the OpenCL program"
  cc -w "${flags[@]}" -o "$out" "$out.c" "$work/polybench.o" -lOpenCL -lm || return
  step="the result under check"
  "$heterodyne" check --json "$out.check" -- "$out" 2>"$out.actual" && jq -e '.findings == []' "$out.check" || return
  grep -v '^heterodyne:' "$out.actual" | cmp - "$out.expected" || return
  if [[ -n ${vendors[pocl]:-} ]]; then
    step="the result on PoCL"
    OCL_ICD_VENDORS=${vendors[pocl]} POCL_CACHE_DIR=$work/cache "$out" 2>"$out.actual" && cmp "$out.actual" "$out.expected" || return
  fi
  step="parallelize --to cuda"
  "$heterodyne" parallelize "$source" "${flags[@]}" "${macros[@]}" --to cuda -o "$out.cu" || return
  step="the result through the stand-in for CUDA"
  c++ -w "${flags[@]}" "-I${root:?}/parallelizer/src/test/c/cuda" -o "$out.standin" -xc++ "$out.cu" -xnone "$work/polybench.o" || return
  CUDA_TRACE=$out.trace "$out.standin" 2>"$out.actual" && cmp "$out.actual" "$out.expected" || return
  step="a launch of more than one work-item"
  awk '/^kernel_/ && $2 > 1 { found = 1 } END { exit !found }' "$out.trace" || return
  step="nvcc"
  ! have nvcc || nvcc -w "${flags[@]}" -c -o "$out.o" "$out.cu"
}

suite_polybench() {
  local suite=${HETERODYNE_POLYBENCH:-} work=${logs:?}/polybench source name step
  [[ ! -d ${1:-} ]] || { suite=$1 && shift; }
  if [[ ! -f $suite/utilities/benchmark_list ]]; then
    record skip polybench "name the directory of PolyBench/C 4.2.1, or set HETERODYNE_POLYBENCH"
    return
  fi
  require jq jq
  require c++ g++
  find_peer pocl || record skip "polybench on PoCL"
  have nvcc || record skip "polybench through nvcc" "nvcc is not installed"
  polybench_copy "$suite" "$work"
  while read -r source; do
    name=$(basename "$source" .c)
    if polybench_one "$work" "$source" >"$work/$name.log" 2>&1 </dev/null; then
      record pass "$name"
    else
      record fail "$name" "$step; see $work/$name.log"
    fi
  done < <(polybench_programs "$work" "$@")
}

# tsvc_tests SOURCE: reads line numbers, and prints once each test that they are in. A helper has its test's name and an s.
tsvc_tests() {
  awk 'NR == FNR { wanted[$1]; next }
    /^(real_t|void|int) [a-z0-9_]+\(/ { name = $2; sub(/s?\(.*/, "", name); if (/args_t/) { name = $2; sub(/\(.*/, "", name) } }
    FNR in wanted && name ~ /^(s[0-9]+|v[a-z]+)$/ { print name }' - "$1" | sort -u
}

# gcc_parallel SOURCE OPTION...: the number of tests in which gcc parallelizes a loop.
gcc_parallel() {
  gcc -O2 -w -ftree-parallelize-loops=2 -fopt-info-loop-optimized "${@:2}" -S -o /dev/null "$1" 2>&1 |
    awk -F: '/parallelizing/ { print $2 }' | tsvc_tests "$1" | wc -l
}

suite_tsvc() {
  local suite=${1:-${HETERODYNE_TSVC:-}} work=${logs:?}/tsvc name verdict ours plain fast
  if [[ ! -f $suite/src/tsvc.c ]]; then
    record skip tsvc "name the directory of TSVC_2, or set HETERODYNE_TSVC"
    return
  fi
  require jq jq
  rm -rf "$work"
  cp -r "$suite/src" "$work"
  # Two repetitions of each test, and a report of every array in place of the time. The lines stay where they are.
  sed -i -E 's/nl < [^;]*;/nl < 2;/; s/printf\("%10.3f.*/extern void report(double); report(result);/' "$work/tsvc.c"
  cc -O1 -w -c -o "$work/common.o" "$work/common.c"
  cc -O1 -w "-I$work" -c -o "$work/report.o" "${here:?}/parallelizer/tsvc_report.c"
  cc -w -o "$work/sequential" "$work"/{tsvc.c,common.o,report.o} -lm
  "$work/sequential" >"$work/expected"
  "$heterodyne" parallelize "$work/tsvc.c" --to opencl -o "$work/parallel.c" --json "$work/verdicts.json" >"$work/verdicts.txt"
  cc -w -o "$work/parallel" "$work"/{parallel.c,common.o,report.o} -lOpenCL -lm
  "$heterodyne" "${command:?}" -- "$work/parallel" >"$work/actual" || record fail tsvc "the parallel program failed"
  grep -E 'reduction: [^;]*\([+*]\).*it is dimension' "$work/verdicts.txt" | cut -d: -f2 | tsvc_tests "$work/tsvc.c" >"$work/reordered"
  while read -r verdict name; do
    record "$verdict" "$name"
  done < <(awk -f "$here/scripts/tsvc.awk" "$work"/{reordered,expected,actual})
  ours=$(mapped_lines "$work/verdicts.json" | tsvc_tests "$work/tsvc.c" | wc -l)
  plain=$(gcc_parallel "$suite/src/tsvc.c")
  fast=$(gcc_parallel "$suite/src/tsvc.c" -ffast-math)
  echo "Tests with a parallel loop: $ours here, $plain with gcc -ftree-parallelize-loops, $fast with -ffast-math too"
  ((ours > plain && ours > fast)) || record fail "more than gcc"
}
