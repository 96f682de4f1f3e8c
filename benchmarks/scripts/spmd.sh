# shellcheck shell=bash
# Fortran 77 through HPF to node programs: "bench spmd", "conformance loops77" and "conformance hpf".
# docs/hpf.md gives the methods.

# spmd_agree WANTED GOT TOLERANCE: the same words, and reals within a relative error.
spmd_agree() {
  awk -v tolerance="$3" '
    function size(x) { return x < 0 ? -x : x }
    FILENAME == ARGV[1] { for (i = 1; i <= NF; i++) wanted[++words] = $i; next }
    {
      for (i = 1; i <= NF; i++) {
        word = wanted[++seen]
        if (word "" != $i "" && (word !~ /^[-+]?[0-9]*\.[0-9]/ || !(size(word - $i) <= tolerance * size(word)))) wrong = 1
      }
    }
    END { exit wrong || seen != words }' "$1" "$2"
}

# spmd_on_cube NAME PROGRAM NODES NETWORK: prints modelled seconds, messages and a node's KiB, once the output is right.
spmd_on_cube() {
  local work=${scratch:?}
  "${heterodyne:?}" run --nodes "$3" --network "$4" --json "$work/run.json" -- "$2" >"$work/got" </dev/null
  spmd_agree "$work/$1.wanted" "$work/got" 1e-9 || fail 1 "$1 differs from gfortran on $3 nodes ($4)"
  jq -r '"\(.modelledSeconds) \(.messages) \(.nodeMemoryBytes / 1024)"' "$work/run.json"
}

# spmd_image NAME SUFFIX [OPTION...]: compiles a node program once, for all the runs that follow.
spmd_image() {
  local base=$scratch/$1
  "$heterodyne" parallelize "$base.hpf.f" --to spmd "${@:3}" -o "$base$2.f" >/dev/null
  "$heterodyne" compile --target ncube -o "$base$2.image" "$base$2.f"
}

spmd_prepare() {
  local source=${root:?}/examples/fortran/$1.f base=$scratch/$1
  [[ -f $source ]] || fail 2 "there is no example called '$1'"
  gfortran -O2 -ffp-contract=off -w -std=legacy "$source" -o "$base.sequential"
  "$base.sequential" >"$base.wanted"
  "$heterodyne" parallelize "$source" --to hpf -o "$base.hpf.f" >/dev/null
  spmd_image "$1" ""
  spmd_image "$1" .uncoalesced --no-coalesce
  spmd_image "$1" .plain --no-coalesce --no-vectorize
  mpif77.mpich -w "$base.f" -o "$base.mpich"
  under_mpich 3 "$base.mpich" >"$scratch/got" </dev/null
  spmd_agree "$base.wanted" "$scratch/got" 1e-9 || fail 1 "$1 differs from gfortran under MPICH"
}

bench_spmd() {
  local name nodes network variant row alone seconds messages memory counts=${HETERODYNE_SPMD_NODES:-1 2 4 8 16 32 64}
  require_build
  require jq jq
  require gfortran gfortran
  require mpif77.mpich "libmpich-dev"
  scratch=$(mktemp -d)
  trap 'rm -rf "$scratch"' EXIT
  (($# > 0)) || set -- jacobi matmul lu adi sparse
  for name in "$@"; do
    say "running $name"
    spmd_prepare "$name"
    row=$(spmd_on_cube "$name" "$root/examples/fortran/$name.f" 1 hypercube)
    read -r alone _ memory <<<"$row"
    printf '\n%s, %s\n' "$name" "$(grep -m1 -o 'DISTRIBUTE.*' "$scratch/$name.hpf.f")"
    printf 'Sequential, on one node: %.3f modelled seconds, %d KiB. Three ranks of MPICH agree with gfortran.\n' \
      "$alone" "$memory"
    printf '%-10s%6s%18s%10s%12s%10s%10s\n' network nodes 'modelled seconds' speed-up efficiency KiB/node messages
    for network in hypercube ethernet atm; do
      for nodes in $counts; do
        [[ $network == hypercube ]] || ((nodes == 4 || nodes == 16)) || continue
        row=$(spmd_on_cube "$name" "$scratch/$name.image" "$nodes" "$network")
        read -r seconds messages memory <<<"$row"
        awk -v a="$alone" -v s="$seconds" -v n="$nodes" -v w="$network" -v k="$memory" -v m="$messages" \
          'BEGIN { printf "%-10s%6d%18.3f%10.1f%11.0f%%%10d%10d\n", w, n, s, a / s, 100 * a / s / n, k, m }'
      done
    done
    printf 'Messages on 4 nodes:'
    for variant in ':vectorized and coalesced' '.uncoalesced:vectorized only' '.plain:neither'; do
      row=$(spmd_on_cube "$name" "$scratch/$name${variant%%:*}.image" 4 hypercube)
      read -r _ messages _ <<<"$row"
      printf ' %d %s;' "$messages" "${variant#*:}"
    done
    echo
  done
}

# spmd_keeps_results NAME SOURCE TOLERANCE [GFORTRAN OPTION...]: the node program, on three ranks, against gfortran.
spmd_keeps_results() {
  local name=$1 source=$2 tolerance=$3 base=${logs:?}/$1
  shift 3
  if ! { gfortran -w -std=legacy "$@" "$source" -o "$base.sequential" &&
    (cd "$logs" && timeout 300 "$base.sequential" <"$logs/numbers" >"$base.wanted"); } 2>"$base.log"; then
    record skip "$name" "it fails with gfortran; see $base.log"
  elif ! "$heterodyne" parallelize "$source" --to spmd -o "$base.spmd.f" >"$base.verdicts" 2>"$base.log"; then
    record skip "$name" "refused: $(<"$base.log")"
  elif { mpif77.mpich -O0 -w "$@" "$base.spmd.f" -o "$base.spmd" &&
    (cd "$logs" && under_mpich 3 "$base.spmd" <"$logs/numbers" >"$base.got"); } 2>"$base.log" &&
    spmd_agree "$base.wanted" "$base.got" "$tolerance"; then
    record pass "$name"
  else
    record fail "$name" "compare $base.wanted with $base.got; see $base.log"
  fi
}

spmd_require_mpi() {
  require gfortran gfortran
  require mpif77.mpich libmpich-dev
  printf '3\n4\n5\n2\n%.0s' {1..30} >"$logs/numbers"
}

suite_hpf() {
  local directory=${1:-${HETERODYNE_HPF:-}} source
  if ! compgen -G "$directory/*.f" >/dev/null; then
    record skip hpf "name the directory of PIPS's HPF programs, or set HETERODYNE_HPF"
    return
  fi
  spmd_require_mpi
  for source in "$(readlink -f "$directory")"/*.f; do
    # Some print elements that they never set, which a node program has cleared.
    spmd_keeps_results "hpf-$(basename "$source" .f)" "$source" 1e-4 -fcheck=bounds -finit-local-zero
  done
}

# The test routines in which something is parallel, from lines of "ROUTINE" on the input. A helper counts for its test.
loops77_count() {
  sed -E 's/^(s[0-9]+)s$/\1/' | sort -u | grep -cE '^(s[0-9]+|v[a-z]+)$' || true
}

# loops77_ours LOOPS JSON FILTER: the routine of each loop that passes the filter, but for those that repeat a test.
loops77_ours() {
  jq -r ".loops[] | select($3) | .line" "$2" | awk '
    NR == FNR { wanted[$1]; next }
    /^ +(real +function|subroutine)/ { name = $0; sub(/\(.*/, "", name); sub(/ +$/, "", name); sub(/.* /, "", name) }
    FNR in wanted && !/ nl *=/ { print name }' - "$1" | loops77_count
}

loops77_gcc() {
  gfortran -w -std=legacy -fdefault-real-8 -O2 -ftree-parallelize-loops=2 "${@:2}" -c "$1" -o "$logs/loops77.o"
  nm "$logs/loops77.o" | sed -nE 's/.* ([a-z0-9]+)\._loopfn.*/\1/p' | loops77_count
}

suite_loops77() {
  local directory=${1:-${HETERODYNE_LOOPS77:-}} whole=$logs/loops77.f json=$logs/loops77.json ours theirs
  if [[ ! -f $directory/loops.f || ! -f $directory/mains.f ]]; then
    record skip loops77 "name the directory of loops.f and mains.f, or set HETERODYNE_LOOPS77"
    return
  fi
  spmd_require_mpi
  require jq jq
  # Fewer repeats, lengths 10 and 100, no times, and checksums in full.
  sed -E -e 's/(ntimes|ncalls)( *= *)100000/\1\21000/' -e 's/(do 1000 i = 1,)3/\12/' -e '/call info\(/d' \
    -e 's/write\(\*,9[89]\)name,n,t2,chksum.*/write(*,*)name,n,chksum/' \
    "$directory/loops.f" "$directory/mains.f" >"$whole"
  "$heterodyne" parallelize "$whole" --to hpf --json "$json" -o "$logs/loops77.hpf.f" >"$logs/loops77.verdicts"
  spmd_keeps_results loops77-chosen "$logs/loops77.hpf.f" 1e-10 -fdefault-real-8
  gfortran -w -std=legacy -fdefault-real-8 "$whole" -o "$logs/loops77.original"
  if "$logs/loops77.original" | cmp -s - "$logs/loops77-chosen.wanted"; then
    record pass loops77-hpf
  else
    record fail loops77-hpf "the HPF prints other results than its source"
  fi
  sed '0,/^      call title/s//!HPF$ DISTRIBUTE (BLOCK) :: a, b, c, d, e\n!HPF$ DISTRIBUTE (*,CYCLIC) :: aa, bb, cc\n&/' \
    "$whole" | sed -E 's/(ld *= *)1000/\1120/' >"$logs/loops77.forced.f"
  spmd_keeps_results loops77-forced "$logs/loops77.forced.f" 1e-10 -fdefault-real-8

  ours=$(loops77_ours "$whole" "$json" .parallel)
  theirs=$(loops77_gcc "$directory/loops.f" -ffast-math)
  echo "Of the 135 tests, we find a parallel loop in $ours" \
    "($(loops77_ours "$whole" "$json" '.parallel and (.reason | startswith("after") | not)') as they stand);" \
    "gfortran -ftree-parallelize-loops in $(loops77_gcc "$directory/loops.f"), or $theirs with -ffast-math."
  if ((ours > theirs)); then record pass loops77-count; else record fail loops77-count "gfortran finds as many"; fi
}
