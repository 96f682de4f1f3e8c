# shellcheck shell=bash
# Times whole programs on the emulated CPU, under QEMU and natively.

readonly X86_CASES='hashing sha256sum
hashing md5sum
compression gzip
compression xz
interpreter perl
interpreter awk
floating nbody
floating matmul
floating libm
floating extended'

# text_input MEGABYTES: makes the file that a case reads, and prints its name.
text_input() {
  "${here:?}/target/x86/text" "${1}000000" >"${scratch:?}/input"
  echo "$scratch/input"
}

# describe_x86 NAME: sets $program, at a size that takes QEMU 7.2 a little over three seconds.
describe_x86() {
  local input
  case $1 in
    sha256sum) program=(sha256sum "$(text_input 200)") ;;
    md5sum)
      input=$(text_input 200)
      program=(md5sum "$input" "$input" "$input" "$input")
      ;;
    gzip) program=(gzip --no-name --stdout "$(text_input 16)") ;;
    xz) program=(xz --threads=1 --stdout "$(text_input 2)") ;;
    perl) program=(perl "$here/x86/words.pl" "$(text_input 3)") ;;
    awk) program=(gawk -v limit=100000 -f "$here/x86/primes.awk") ;;
    nbody) program=("$here/target/x86/nbody" 5000) ;;
    matmul) program=("$here/target/x86/matmul" 15) ;;
    libm) program=("$here/target/x86/libm" 1200000) ;;
    extended) program=("$here/target/x86/extended" 1600000) ;;
  esac
}

# time_x86 WAY [EMULATOR...]: prints the microseconds that $program takes, or "failed" if it differs from the native run.
time_x86() {
  local output=$scratch/$1.output start=${EPOCHREALTIME/./} end
  if "${@:2}" "${program[@]}" >"$output" </dev/null && end=${EPOCHREALTIME/./} &&
    cmp "$scratch/native.output" "$output" >&2; then
    echo $((end - start))
  else
    say "${program[*]} failed ($1)"
    echo failed
  fi
}

bench_x86() {
  local selection name family qemu native ours results=$here/target/results-x86.txt
  local -a program
  for name; do
    grep -qwF -- "$name" <<<"$X86_CASES" || fail 2 "no family or case is called '$name'. They are:"$'\n'"$X86_CASES"
  done
  selection=$(grep -wF "$(printf '%s\n' "${@:-$X86_CASES}")" <<<"$X86_CASES")
  [[ $(uname -m) == x86_64 ]] || fail 1 "this runs the machine's own programs, so it needs an x86-64 machine"
  require_build
  require make make
  require gawk gawk
  require xz xz-utils
  have qemu-x86_64 || say "qemu-x86_64 is missing, so it is left out. Install it with: sudo apt-get install qemu-user"
  make --silent --directory "$here" x86
  scratch=$(mktemp -d)
  trap 'rm -rf "$scratch"' EXIT

  while read -r family name; do
    say "running $name"
    describe_x86 "$name"
    # QEMU does not search the path.
    program[0]=$(command -v "${program[0]}")
    native=$(time_x86 native)
    qemu=-
    if have qemu-x86_64; then qemu=$(time_x86 qemu qemu-x86_64); fi
    ours=$(time_x86 heterodyne "${heterodyne:?}" run --cpu x86 --)
    echo "$family $name $ours $qemu $native"
  done <<<"$selection" >"$results"

  echo "Seconds from start to end, on $(nproc) cores. A column /PEER is Heterodyne's time divided by the peer's."
  awk -f "$here/scripts/x86-table.awk" "$results"
  ! grep -q failed "$results"
}
