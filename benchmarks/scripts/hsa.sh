# shellcheck shell=bash
# The suites for the HSAIL agent and the HSA runtime. Sourced by conformance.

readonly HSA_CASE_SECONDS=360 HSA_PERCENT=90

# suite_hsail [PATTERN [EVERY]]: ends the script, since the runner prints the totals itself.
suite_hsail() {
  local vectors=${HSAIL_VECTORS:-${root:?}/../shared/data/hsail-vectors-sample.txt.xz} runner=${logs:?}/hsail-vectors
  [[ -f $vectors ]] || fail 1 "$vectors is missing; set HSAIL_VECTORS to a file of vectors"
  [[ -f /usr/include/hsa/hsa.h ]] || fail 1 "hsa.h is missing. Install it with: sudo apt-get install libhsa-runtime-dev"
  require xz xz-utils
  cc -std=gnu11 -O2 -Wall -Wextra -Werror -pthread -o "$runner" "${here:?}"/hsa/*.c \
    -L"$root/target/heterodyne/lib" -lhsa-runtime64 -lm
  xz --decompress --force --stdout -- "$vectors" |
    "${heterodyne:?}" "${command:?}" -- "$runner" "${1:-.}" "${2:-1}" 2>"$logs/hsail.log"
  exit
}

# suite_hsail_syntax [ARCHIVE]: our text of our BRIG, and HSAILasm's text of it, against HSAILasm's own.
suite_hsail_syntax() {
  local archive=${1:-$root/../shared/data/hsail-syntax.tar.xz} work=$logs/hsail-syntax file name
  [[ -f $archive ]] || fail 1 "$archive is missing"
  require HSAILasm hsail-tools
  rm -rf "$work" && mkdir "$work" && tar -xf "$archive" -C "$work"
  while IFS= read -r file; do
    name=${file#"$work"/}
    HSAILasm "$file" -o "$work/theirs.brig" && HSAILasm -disassemble "$work/theirs.brig" -o "$work/theirs.txt"
    if ! "$heterodyne" compile --target hsail -o "$work/ours.brig" "$file" 2>"$work/said"; then
      if grep -q 'belongs to the vendor extension' "$work/said"; then
        record skip "$name" "$(sed 's/.*: //' "$work/said")"
      else
        record fail "$name" "$(cat "$work/said")"
      fi
    elif "$heterodyne" disasm "$work/ours.brig" | cmp -s - "$work/theirs.txt" &&
      HSAILasm -disassemble "$work/ours.brig" -o "$work/ours.txt" && cmp -s "$work/ours.txt" "$work/theirs.txt"; then
      record pass "$name"
    else
      record fail "$name" "the text differs from HSAILasm's"
    fi
  done < <(find "$work" -name '*.hsail' | sort)
}

# suite_hsa_runtime [DIRECTORY [PATTERN]]: each case in a process of its own, as the suite's own script runs them.
suite_hsa_runtime() {
  local directory=${1:-${HETERODYNE_HSA_SUITE:-}} name program log
  [[ -f $directory/test.lst ]] ||
    fail 1 "name the directory where HSA-Runtime-Conformance is built, or set HETERODYNE_HSA_SUITE to it"
  cd "$directory" || exit
  while IFS=: read -r name program; do
    log=$logs/hsa-$name.log
    if CK_DEFAULT_TIMEOUT=$HSA_CASE_SECONDS CK_RUN_CASE=$name run_logged "$log" $((2 * HSA_CASE_SECONDS)) "./$program" &&
      grep -q '100%: Checks: [1-9]' "$log"; then
      record pass "$name"
    else
      record fail "$name" "$(grep -m1 -E ':[FE]:|Checks: 0' "$log" || tail -n1 "$log")"
    fi
  done < <(grep -E -- "${2:-.}" test.lst)
  # shellcheck disable=SC2034 # The caller exits with it.
  ((100 * ${passed:?} < HSA_PERCENT * (passed + ${failed:?}))) || status=0
}
