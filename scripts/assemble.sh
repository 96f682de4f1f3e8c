# shellcheck shell=bash
# Puts what Maven built into the layout that the launcher and the ICD expect. Sourced by ./dev.

compile_c() {
  cc -std=gnu11 -O2 -Wall -Wextra -Werror "$@"
}

compile_x86_launcher() {
  local shared=opencl-runtime/src/main/c
  compile_c -D_GNU_SOURCE -fPIE -pie -pthread -I$shared -I"$JAVA_HOME/include" -I"$JAVA_HOME/include/linux" -o "$1" \
    isa-x86-subset/src/main/c/*.c $shared/{creation,installation,stacks}.c -ldl -lm
}

# compile_hsa_runtime LIB: under the names, and with the symbol version, that programs built against ROCm's look for.
compile_hsa_runtime() {
  local sources=hsa-runtime/src/main/c
  # shellcheck disable=SC2016 # The dynamic linker expands it.
  compile_c -shared -fPIC -fvisibility=hidden -Iopencl-runtime/src/main/c -Wl,-Bsymbolic -Wl,-rpath,'$ORIGIN' \
    -Wl,-soname,libhsa-runtime64.so.1 -Wl,--version-script,$sources/exports.map \
    -o "$1/libhsa-runtime64.so.1" $sources/*.c -L"$1" -lheterodyne
  ln -sf libhsa-runtime64.so.1 "$1/libhsa-runtime64.so"
}

# assemble ROOT: everything but the Java runtime.
assemble() {
  local root=$1
  rm -rf "$root"
  mkdir -p "$root/bin" "$root/lib/preload"
  cp bin/heterodyne "$root/bin/"
  cp cli/target/cli-*.jar cli/target/lib/*.jar "$root/lib/"
  cp opencl-runtime/target/libheterodyne.so "$root/lib/"
  compile_hsa_runtime "$root/lib"
  compile_c -o "$root/lib/supervise" cli/src/main/c/supervise.c
  compile_c -shared -fPIC -o "$root/lib/preload/libheterodyne-signal.so" cli/src/main/c/signal.c
  # The guest's system calls go to the host's kernel, so the two have to be of one kind.
  [[ $(uname -m) != x86_64 ]] || compile_x86_launcher "$root/lib/heterodyne-x86"
  ln -s ../../runtime/lib/libjsig.so "$root/lib/preload/"
  cp jvm.options opencl-runtime/src/main/c/directives.json "$root/lib/"
  (cd "$root/lib" && printf '%s\n' *.jar >classpath)
}

link_runtime() {
  ln -s "$JAVA_HOME" "$1/runtime"
}

can_jlink() {
  [[ -d $JAVA_HOME/jmods || $("$JAVA_HOME/bin/jlink" -J-Duser.language=en --help) == *'run-time image enabled'* ]]
}

# copy_runtime ROOT: a Java runtime with only the modules that the jars use.
copy_runtime() {
  local root=$1 modules
  if ! can_jlink; then
    # conda-forge's JDK has nothing to link from, so all its modules come along.
    mkdir -p "$root/runtime/bin"
    cp -L "$JAVA_HOME/bin/java" "$root/runtime/bin/"
    cp -RL "$JAVA_HOME"/{conf,legal,lib,release} "$root/runtime/"
    rm -f "$root"/runtime/lib/{src.zip,ct.sym,server/*.jsa}
    return
  fi
  modules=$("$JAVA_HOME/bin/jdeps" --print-module-deps --ignore-missing-deps --multi-release base "$root"/lib/*.jar)
  # Debian's modules hold 700 MB of debugging symbols.
  "$JAVA_HOME/bin/jlink" --add-modules "$modules" --no-header-files --no-man-pages --exclude-files='**.debuginfo' \
    --output "$root/runtime"
}

# record_cache ROOT NAME COMMAND...: makes ROOT/lib/NAME from what the command's JVM loads.
record_cache() {
  local root=$1 name=$2
  shift 2
  # Cached machine code would tie the cache to this processor.
  local options="-XX:AOTCacheOutput=$name -XX:+UnlockDiagnosticVMOptions -XX:-AOTAdapterCaching -XX:-AOTStubCaching"
  # A JVM that records a cache turns its verifier on.
  options+=" -Dheterodyne.unverified=false"
  if HETERODYNE_CACHE=cache-$name HETERODYNE_JVM_OPTIONS=$options "$@" >"$name.log" 2>&1 && [[ -f $name ]]; then
    mv "$name" "$root/lib/"
  else
    say "Could not make $name, so start-up will be slower. See $PWD/$name.log"
  fi
}

# train ROOT: the AOT caches, for the JVM inside programs, for the commands, for the emulated CPU and for the cube.
train() (
  [[ -z ${HETERODYNE_SKIP_AOT:-} ]] || exit 0
  say "Training the start-up caches"
  local root=$PWD/$1 sources=$PWD
  rm -rf target/training
  mkdir target/training
  cd target/training || exit
  unset "${!HETERODYNE_@}"
  compile_c -I"$JAVA_HOME/include" -I"$JAVA_HOME/include/linux" -o train "$sources/cli/src/main/c/train.c" -lOpenCL -ldl
  record_cache "$root" heterodyne.aot "$root/bin/heterodyne" run -- ./train &
  record_cache "$root" command.aot "$root/bin/heterodyne" run -- "$sources/examples/running_total.sim"
  record_cache "$root" cube.aot "$root/bin/heterodyne" run --nodes 4 -- "$sources/cli/src/main/c/train-cube.f" &
  if [[ -x $root/lib/heterodyne-x86 ]]; then
    compile_c -pthread -o train-x86 "$sources/cli/src/main/c/train-x86.c" -lm
    record_cache "$root" heterodyne-x86.aot "$root/bin/heterodyne" run --cpu x86 -- ./train-x86
  fi
  wait
)
