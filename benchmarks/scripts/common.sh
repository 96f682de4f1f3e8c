# shellcheck shell=bash
# What bench and conformance share. The caller sets $here to the benchmarks directory.

root=$(dirname "${here:?}")
heterodyne=$root/bin/heterodyne

say() { echo "${0##*/}: $*" >&2; }

# fail STATUS MESSAGE
fail() {
  say "$2"
  exit "$1"
}

have() { command -v "$1" >/dev/null; }

# require COMMAND PACKAGE: installs the package where we have the right, and otherwise says how.
require() {
  have "$1" && return
  [[ $EUID == 0 ]] || fail 1 "$1 is missing. Install it with: sudo apt-get install $2"
  say "$1 is missing; installing the package $2"
  { apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "$2"; } >&2 ||
    fail 1 "the package $2 could not be installed"
}

require_build() {
  "$heterodyne" devices >/dev/null || fail 1 "Heterodyne does not start. Build it with: ./dev build"
}

# under_mpich PROCESSES COMMAND...: on loopback alone.
under_mpich() {
  make --silent --directory "$here" target/yield.so
  UCX_TLS=self,sm timeout 900 mpiexec.mpich -launcher fork -hosts 127.0.0.1 -iface lo -genv LD_PRELOAD "$here/target/yield.so" -n "$@"
}
