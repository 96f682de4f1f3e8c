# shellcheck shell=bash
# The conformance suite of the PACDUO and of the cube as OpenCL devices.

device_families() {
  local family kernel log
  require make make
  make --silent --directory "${here:?}" target/host
  while read -r family kernel; do
    log=${logs:?}/$HETERODYNE_DEVICE-$kernel.log
    if [[ $kernel == list_walk ]]; then
      record skip "$family $kernel" "it needs system SVM, which the device does not report"
    elif [[ $family == enqueue && $HETERODYNE_DEVICE == ncube ]]; then
      record skip "$family $kernel" "it needs device enqueue, which the device does not report"
    elif run_logged "$log" "${TEST_SECONDS:?}" "$here/target/host" --small --launches 1 --seconds 0 "$kernel"; then
      record pass "$family $kernel"
    else
      record fail "$family $kernel" "see $log"
    fi
  done < <("$here/target/host" --list opencl1 opencl2)
}

# suite_device DEVICE [PART...]
suite_device() {
  export HETERODYNE_DEVICE=$1
  shift
  local -a parts=("$@")
  local part before
  (($# > 0)) || parts=(families piglit)
  for part in "${parts[@]}"; do
    case $part in
      families) device_families ;;
      piglit)
        before=${status:?}
        suite_piglit -t program@execute
        # The suite passes if nothing crashes or hangs, and 98% of what is not skipped passes.
        awk '{ count[$1]++ } END { exit count["crash"] + count["timeout"] || count["pass"] < 0.98 * (NR - count["skip"]) }' \
          "$logs/piglit.txt" && status=$before
        ;;
      *) fail 2 "the parts of this suite are families and piglit, not '$part'" ;;
    esac
  done
}
