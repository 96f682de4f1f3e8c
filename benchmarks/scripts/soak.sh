# shellcheck shell=bash
# The "soak" suite of conformance: long and heavy uses of the platform.

readonly SOAK_SECONDS=3600

suite_soak() {
  local name log
  require make make
  make --silent --directory "${here:?}" target/soak
  echo '{"agents": {"hsail": {"globalMemoryBytes": 8e9, "maxAllocationBytes": 8e9}}}' >"${logs:?}/large.json"
  local -x HETERODYNE_PLATFORM=$logs/large.json HETERODYNE_CACHE=$logs/soak-cache
  (($# > 0)) || set -- launches programs threads large-buffer long-kernel killed-writers
  for name in "$@"; do
    log=$logs/soak-$name.log
    rm -rf "$HETERODYNE_CACHE" && mkdir "$HETERODYNE_CACHE"
    if run_logged "$log" "$SOAK_SECONDS" "$here/target/soak" "$name"; then
      record pass "$name" "$(<"$log")"
    else
      record fail "$name" "see $log"
    fi
  done
}
