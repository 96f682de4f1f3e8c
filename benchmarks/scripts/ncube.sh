# shellcheck shell=bash
# The hypercube's benchmarks, and its comparison with MPICH. docs/ncube.md gives the method.

# bench_ncube [NODES [NETWORK]]
bench_ncube() {
  local nodes=${1:-64} network=${2:-hypercube}
  require_build
  echo "Modelled time on $nodes nodes ($network). The gain is the plain version's time divided by the library's."
  "${heterodyne:?}" run --nodes "$nodes" --network "$network" -- "${here:?}/ncube/collectives.c"
}

# host_cost TITLE NODES PROGRAM [ARG...]
host_cost() {
  local title=$1 nodes=$2 work=$here/target/ncube
  shift 2
  mkdir -p "$work"
  "$heterodyne" compile --target ncube -o "$work/image" "$here/mpi/$1"
  /usr/bin/time -o "$work/time" -f '%e %M' \
    "$heterodyne" run --nodes "$nodes" --json "$work/run.json" -- "$work/image" "${@:2}" >/dev/null
  jq -r '"\(.nodes) \(.instructions) \(.messages) \(.modelledSeconds)"' "$work/run.json" | paste -d ' ' - "$work/time" |
    awk -v title="$title" '{ printf "%-12s%7d%14.0f%10d%12.4f%8.1f%10.0f\n", title, $1, $2, $3, $4, $5, $6 / 1024 }'
}

bench_ncube_scale() {
  require_build
  require jq jq
  require /usr/bin/time time
  printf '%-12s%7s%14s%10s%12s%8s%10s\n' '' nodes instructions messages 'modelled s' 'host s' 'peak MiB'
  host_cost all-reduce 8192 pi.c 100000
  host_cost stencil 1024 halo.c 32 50
  host_cost master 1 master_workers.c
  host_cost master 8192 master_workers.c
}

# same_as_mpich FILE NODES: MPICH's ranks print in any order, so the lines are compared sorted.
same_as_mpich() {
  local name=${1##*/} nodes=$2 network=hypercube
  local log=${logs:?}/mpi/$name.$nodes
  ((nodes & (nodes - 1))) && network=atm
  if ! under_mpich "$nodes" "$logs/mpi/$name.native" </dev/null >"$log.mpich" 2>"$log.errors"; then
    record skip "$name on $nodes" "it fails under MPICH; see $log.errors"
  elif "$heterodyne" run --nodes "$nodes" --network "$network" --timeout 600 -- "$1" >"$log.ours" 2>"$log.errors" \
    </dev/null && cmp -s <(sort "$log.mpich") <(sort "$log.ours"); then
    record pass "$name on $nodes"
  else
    record fail "$name on $nodes" "see $log.*"
  fi
}

# The output, which shows who won each race, and the modelled time must not depend on threads or processes.
# Only a run in one process reports the nodes' memory.
same_when_spread() {
  require jq jq
  local log=$logs/mpi/spread program=${root:?}/isa-ncube-node/src/test/c/cube/racing.c processes
  "$heterodyne" run --nodes 16 --threads 1 --json "$log.json" -- "$program" >"$log.out"
  for processes in 1 2 4; do
    if under_mpich "$processes" "$heterodyne" run --nodes 16 --threads 3 --json "$log.$processes.json" -- "$program" \
      </dev/null >"$log.$processes.out" && cmp -s "$log.out" "$log.$processes.out" &&
      cmp -s <(jq 'del(.nodeMemoryBytes)' "$log.json") <(jq 'del(.nodeMemoryBytes)' "$log.$processes.json"); then
      record pass "16 nodes in $processes processes"
    else
      record fail "16 nodes in $processes processes" "see $log.*"
    fi
  done
}

# suite_mpi [FILE...]
suite_mpi() {
  local file compiler nodes
  local -a files=("$here"/mpi/*.[cf])
  require mpiexec.mpich mpich
  require gfortran gfortran
  mkdir -p "$logs/mpi"
  (($# == 0)) || mapfile -t files < <(realpath -- "$@")
  cd "$logs/mpi" || return
  for file in "${files[@]}"; do
    compiler=mpicc.mpich
    [[ $file == *.c ]] || compiler=mpif77.mpich
    if ! "$compiler" -O1 -w -o "${file##*/}.native" "$file" -lm; then
      record skip "${file##*/}" "$compiler does not build it"
      continue
    fi
    for nodes in ${HETERODYNE_MPI_NODES:-3 8}; do same_as_mpich "$file" "$nodes"; done
  done
  (($# > 0)) || same_when_spread
}
