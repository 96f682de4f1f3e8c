# shellcheck shell=bash
# Finds or installs what the build and the tests need. Sourced by ./dev, in the root of the checkout.

readonly jdk_major=25
readonly conda_jdk=.tools/openjdk

have() {
  command -v "$1" >/dev/null
}

have_header() {
  have cc && cc -DCL_TARGET_OPENCL_VERSION=120 -E -include "$1" -xc /dev/null >/dev/null 2>&1
}

have_opencl_loader() {
  have cc && [[ $(cc -print-file-name=libOpenCL.so) == /* ]]
}

may_install() {
  have apt-get || return 1
  ((EUID == 0)) || { have sudo && { sudo -n true 2>/dev/null || { [[ -t 0 ]] && sudo -v; }; }; }
}

apt_get() {
  local -a as_root=()
  ((EUID == 0)) || as_root=(sudo)
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300 "$@" >&2
}

update_package_lists() {
  # One unreachable source must not stop packages that come from the others.
  [[ -v package_lists_updated ]] || apt_get update || true
  package_lists_updated=1
}

distribution_has() {
  have apt-cache && [[ $(LC_ALL=C apt-cache policy "$1") == *'Candidate: '[0-9]* ]]
}

install_command() {
  echo "sudo apt-get update && sudo apt-get install -y $*"
}

require_packages() {
  (($#)) || return 0
  say "Missing: $*"
  may_install || fail "cannot install packages as this user. Run: $(install_command "$@")"
  update_package_lists
  apt_get install -y --no-install-recommends "$@"
}

# Tests that need one of these are skipped without it.
want_packages() {
  (($#)) || return 0
  if ! may_install; then
    say "Some tests will be skipped. To run them: $(install_command "$@")"
    return
  fi
  update_package_lists
  local package
  for package; do
    if distribution_has "$package"; then
      require_packages "$package"
    else
      say "This distribution has no $package, so the tests that use it will be skipped"
    fi
  done
}

find_jdk() {
  local home javac
  javac=$(readlink -f "$(command -v javac)" || true)
  for home in "${JAVA_HOME:-}" "$PWD/$conda_jdk/lib/jvm" "${javac%/bin/javac}" /usr/lib/jvm/*; do
    if [[ -x $home/bin/javac ]] && grep -qs "^JAVA_VERSION=\"${jdk_major}[.\"]" "$home/release"; then
      JAVA_HOME=$(readlink -f "$home")
      export JAVA_HOME
      return 0
    fi
  done
  return 1
}

install_jdk() {
  local package=openjdk-$jdk_major-jdk-headless
  if may_install; then
    update_package_lists
  fi
  if distribution_has "$package" && { may_install || ! have micromamba; }; then
    require_packages "$package"
  elif have micromamba; then
    say "Missing: JDK $jdk_major. Installing conda-forge's into $conda_jdk"
    micromamba create -q -y -p "$PWD/$conda_jdk" -c conda-forge "openjdk=$jdk_major" >&2
  else
    fail "no JDK $jdk_major, and no package of it in this distribution. Set JAVA_HOME to one, or install micromamba" \
      "and run this again, or run: conda create -y -p '$PWD/$conda_jdk' -c conda-forge openjdk=$jdk_major"
  fi
}

set_up_build() {
  local -a missing=()
  have mvn || missing+=(maven)
  have clang || missing+=(clang)
  have_header stdio.h || missing+=(gcc libc6-dev)
  have_header CL/cl_icd.h && have_opencl_loader || missing+=(ocl-icd-opencl-dev)
  require_packages "${missing[@]}"
  find_jdk || { install_jdk && find_jdk; } || fail "found no JDK $jdk_major; set JAVA_HOME to one"
}

set_up_tests() {
  local -a missing=() optional=()
  have shellcheck || missing+=(shellcheck)
  have make || missing+=(make)
  have clinfo || optional+=(clinfo)
  have gdb || optional+=(gdb)
  have gfortran || optional+=(gfortran)
  have jq || optional+=(jq)
  have g++ || optional+=(g++)
  have chromium || optional+=(chromium)
  local translator
  translator=llvm-spirv-$(clang -dumpversion | cut -d. -f1)
  have "$translator" || have llvm-spirv || optional+=("$translator")
  have HSAILasm || optional+=(hsail-tools)
  have oclgrind-kernel || optional+=(oclgrind)
  [[ -f /usr/include/hsa/Brig.h ]] || optional+=(libhsa-runtime-dev)
  /usr/bin/python3 -c 'import pyopencl' 2>/dev/null || optional+=(python3-pyopencl)
  require_packages "${missing[@]}"
  have mpicc.mpich && have mpiexec.mpich || optional+=(mpich libmpich-dev)
  have_header simgrid/engine.h || optional+=(libsimgrid-dev)
  want_packages "${optional[@]}"
}
