# shellcheck shell=bash
# Finds the other OpenCL platforms, and runs a program on any platform with cold caches.

declare -A vendors
# After "heterodyne env", Khronos's loader would list Heterodyne ahead of the peer.
unset OCL_ICD_FILENAMES

# find_conda_peer NAME VARIABLE PACKAGE
find_conda_peer() {
  local name=$1 variable=$2 package=$3
  local prefix=${!variable:-${root:?}/.tools/$name}
  if [[ -z ${!variable:-} && ! -d $prefix/etc/OpenCL/vendors ]]; then
    if ! have micromamba; then
      say "$name is left out: set $variable to a conda prefix that holds $package, or install micromamba"
      return 1
    fi
    say "installing $package from conda-forge into $prefix"
    micromamba create --yes --quiet --prefix "$prefix" --channel conda-forge "$package" >&2
  fi
  vendors[$name]=$prefix/etc/OpenCL/vendors
  if [[ ! -d ${vendors[$name]} ]]; then
    say "$name is left out: $prefix does not hold $package"
    return 1
  fi
}

find_peer() {
  case $1 in
    intel) find_conda_peer intel HETERODYNE_INTEL intel-opencl-rt ;;
    pocl) find_conda_peer pocl HETERODYNE_POCL pocl-cpu=7.1 ;;
    oclgrind) have oclgrind || ! say "oclgrind is left out. Install it with: sudo apt-get install oclgrind" ;;
    *) fail 2 "HETERODYNE_PEERS names '$1'; the peers are intel, pocl and oclgrind" ;;
  esac
}

# Sets $peers to those that were asked for and are present.
find_peers() {
  local asked peer
  read -ra asked <<<"${HETERODYNE_PEERS-intel pocl oclgrind}"
  peers=()
  for peer in "${asked[@]}"; do
    if find_peer "$peer"; then peers+=("$peer"); fi
  done
}

# run_cold PLATFORM COMMAND...: every run gets an empty cache under $scratch.
run_cold() {
  local platform=$1 cache=${scratch:?}/cache-$EPOCHREALTIME
  shift
  local -x XDG_CACHE_HOME=$cache POCL_CACHE_DIR=$cache HETERODYNE_CACHE=$cache
  case $platform in
    heterodyne) "${heterodyne:?}" run -- "$@" ;;
    heterodyne-check) "$heterodyne" check -- "$@" ;;
    heterodyne-counts) "$heterodyne" profile --counts-only -- "$@" 2>/dev/null ;;
    heterodyne-model) "$heterodyne" profile -- "$@" 2>/dev/null ;;
    oclgrind) oclgrind "$@" ;;
    oclgrind-races) oclgrind --data-races "$@" ;;
    oclgrind-check) oclgrind --data-races --uninitialized "$@" ;;
    # A program in C++ would load the machine's libstdc++, which is too old for a peer from conda.
    *) LD_PRELOAD="${vendors[$platform]}/../../../lib/libstdc++.so.6 ${LD_PRELOAD:-}" OCL_ICD_VENDORS=${vendors[$platform]} "$@" ;;
  esac
}
