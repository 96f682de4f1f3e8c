# shellcheck shell=bash
# Puts what Maven built into the layout that the launcher and the ICD expect. Sourced by ./dev.

# assemble ROOT: everything but the Java runtime.
assemble() {
  local root=$1
  rm -rf "$root"
  mkdir -p "$root/bin" "$root/lib/preload"
  cp bin/heterodyne "$root/bin/"
  cp cli/target/cli-*.jar cli/target/lib/*.jar "$root/lib/"
  cp opencl-runtime/target/libheterodyne.so "$root/lib/"
  cc -std=c11 -O2 -Wall -Wextra -Werror -o "$root/lib/supervise" cli/src/main/c/supervise.c
  ln -s ../../runtime/lib/libjsig.so "$root/lib/preload/"
  {
    cat jvm.options
    echo "# The JVM would log to the program's output, for one thing that it cannot use an AOT cache."
    echo -Xlog:disable
  } >"$root/lib/jvm.options"
  (cd "$root/lib" && printf '%s\n' *.jar >classpath)
}

link_runtime() {
  ln -s "$JAVA_HOME" "$1/runtime"
}

# copy_runtime ROOT: a Java runtime with only the modules that the jars use.
copy_runtime() {
  local root=$1 modules
  modules=$("$JAVA_HOME/bin/jdeps" --print-module-deps --ignore-missing-deps --multi-release base "$root"/lib/*.jar)
  "$JAVA_HOME/bin/jlink" --add-modules "$modules" --no-header-files --no-man-pages --output "$root/runtime"
}
