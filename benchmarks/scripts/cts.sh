# shellcheck shell=bash
# The "cts" suite of conformance: the Khronos OpenCL-CTS, as someone has built it.

readonly CTS_SUITES=(basic api compiler computeinfo events buffers mem_host_flags profiling printf atomics
  relationals commonfns geometrics integer_ops vectors select half contractions conversions bruteforce
  svm generic_address_space device_execution pipes c11_atomics workgroups non_uniform_work_group subgroups)
readonly CTS_SUBTEST_SECONDS=${HETERODYNE_CTS_SECONDS:-3600}

# cts_subtests PROGRAM: their names, in the order in which it runs them.
cts_subtests() {
  local help=-h
  [[ $1 != */test_bruteforce ]] || help=-p
  { "$1" $help || true; } | sed -nE 's/^\t+(\w+)$/\1/p'
}

# cts_run LOG PROGRAM ARGUMENT...: stops the program when one sub-test has outlasted the limit.
cts_run() {
  local log=$1 program=$2 pid started latest='' since=$SECONDS
  shift 2
  # The compiler suite looks for its headers in the working directory. Line buffering saves the log of a crash.
  (cd "${program%/*}" && CL_WIMPY_MODE=1 exec "${heterodyne:?}" run -- stdbuf -oL "$program" "$@") \
    >"$log" 2>&1 </dev/null &
  pid=$!
  # shellcheck disable=SC2064
  trap "kill -KILL $pid; exit 130" INT TERM
  while sleep 1 && kill -0 $pid 2>/dev/null; do
    started=$(grep -acE '^\w+\.\.\.$' "$log" || true)
    if [[ $started != "$latest" ]]; then
      latest=$started since=$SECONDS
    elif ((SECONDS - since >= CTS_SUBTEST_SECONDS)); then
      kill -KILL $pid
      printf '\nconformance: stopped after %s s\n' "$CTS_SUBTEST_SECONDS" >>"$log"
      break
    fi
  done 2>/dev/null
  trap - INT TERM
  wait $pid 2>/dev/null
}

# cts_verdicts LOG STATUS NAME...: "VERDICT NAME" for each of these sub-tests that the log has reached.
cts_verdicts() {
  awk -v status="$2" -v names="${*:3}" '
    BEGIN { count = split(names, list); for (i = 1; i <= count; i++) waiting[list[i] "..."] = list[i] }
    function close_subtest() { if (name) print verdict, name }
    $0 in waiting { close_subtest(); name = waiting[$0]; verdict = "skip"; delete waiting[$0]; next }
    name && $0 ~ name " passed$" && verdict == "skip" { verdict = "pass" }
    name && ($0 ~ name " FAILED$" || /^clFinish failed|Unable to create testing/) { verdict = "fail" }
    /^conformance: stopped/ { stopped = 1 }
    /^Test skipped while initialization/ { for (key in waiting) print "skip", waiting[key] }
    /^(PASSED|FAILED) ([0-9]+ of [0-9]+ )?tests?\.$/ { ended = 1 }
    END {
      if (stopped) verdict = "timeout"
      else if (!ended || status > 1) verdict = "crash"
      close_subtest()
    }' "$1"
}

# cts_suite DIRECTORY SUITE[:SUBTEST,...] [OPTION...]
cts_suite() {
  local suite=${2%%:*} program results=${logs:?}/cts/${2%%:*} round=0 code verdict name
  local -a waiting
  local -A count=([pass]=0 [fail]=0 [skip]=0)
  program=$(find "$1" -type f -name "test_$suite" -print -quit)
  if [[ -z $program ]]; then
    record skip "cts $suite" "there is no program test_$suite under $1"
    return
  fi
  if [[ $2 == *:* ]]; then
    IFS=, read -ra waiting <<<"${2#*:}"
  else
    mapfile -t waiting < <(cts_subtests "$program")
  fi
  rm -rf "$results"
  mkdir -p "$results"
  # One process runs all that are waiting. After a crash or a timeout, the next goes on with the rest.
  while ((${#waiting[@]} > 0)); do
    local log=$results/$((++round)).log
    code=0
    cts_run "$log" "$program" "${@:3}" "${waiting[@]}" || code=$?
    cts_verdicts "$log" $code "${waiting[@]}" >"$log.verdicts"
    [[ -s $log.verdicts ]] || printf 'unstarted %s\n' "${waiting[@]}" >"$log.verdicts"
    while read -r verdict name; do
      if [[ $verdict != pass && $verdict != skip ]]; then
        echo "$verdict $suite:$name: see $log"
        verdict=fail
      fi
      count[$verdict]=$((count[$verdict] + 1))
    done <"$log.verdicts"
    mapfile -t waiting < <(printf '%s\n' "${waiting[@]}" | grep -vxFf <(cut -d' ' -f2 "$log.verdicts"))
  done
  ((round > 0)) || record fail "cts $suite" "$program lists no sub-tests"
  echo "cts $suite: pass ${count[pass]}, fail ${count[fail]}, skip ${count[skip]}"
  passed=$((passed + count[pass])) failed=$((failed + count[fail])) skipped=$((skipped + count[skip]))
  # shellcheck disable=SC2034
  ((count[fail] == 0)) || status=1
}

suite_cts() {
  local directory=${HETERODYNE_CTS:-} argument
  local -a suites=() options=()
  for argument in "$@"; do
    case $argument in
      -*) options+=("$argument") ;;
      */* | . | ..) directory=$argument ;;
      *) suites+=("$argument") ;;
    esac
  done
  if [[ -z $directory ]]; then
    record skip cts "name the directory in which the Khronos OpenCL-CTS is built, or set HETERODYNE_CTS"
    return
  elif [[ ! -d $directory ]]; then
    record skip cts "there is no directory $directory"
    return
  fi
  ((${#suites[@]} > 0)) || suites=("${CTS_SUITES[@]}")
  for argument in "${suites[@]}"; do
    cts_suite "$(readlink -f "$directory")" "$argument" "${options[@]}"
  done
}
