# shellcheck shell=bash
# Runs outside Fortran programs on one node of the cube, and compares what they do with what gfortran's builds do.

readonly FORTRAN_SECONDS=900 BLAS_TESTERS=({s,d,c,z}blat{2,3})

# fortran_outcome LOG INPUT COMMAND...: runs in a fresh directory. The log gets the output, the exit status, and any
# summary that the program writes to a file.
fortran_outcome() (
  local work=$1.work code=0
  rm -rf "$work"
  mkdir -p "$work"
  cd "$work" || exit
  timeout --kill-after 5 "$FORTRAN_SECONDS" "${@:3}" <"$2" >"$1" 2>"$1.err" || code=$?
  { echo "status $code" && find . -name '*.out' -exec cat {} +; } >>"$1"
)

# same_as_gfortran NAME SOURCE INPUT
same_as_gfortran() {
  local log=${logs:?}/fortran/$1
  mkdir -p "$logs/fortran"
  if ! gfortran -w -std=legacy -o "$logs/fortran/peer" "$2"; then
    record fail "$1" "gfortran does not build it"
    return
  fi
  fortran_outcome "$log.gfortran" "$3" "$logs/fortran/peer"
  fortran_outcome "$log.node" "$3" "${heterodyne:?}" run --nodes 1 -- "$2"
  if cmp -s "$log".{gfortran,node}; then
    record pass "$1"
  else
    record fail "$1" "compare $log.{gfortran,node}, and see $log.node.err"
  fi
}

suite_fcvs() {
  local directory=${1:-${HETERODYNE_FCVS:-}} name input
  if [[ ! -f $directory/FM001.FOR ]]; then
    record skip fcvs "name programs/nist of CodethinkLabs/ofc-tests, or set HETERODYNE_FCVS"
    return
  fi
  require gfortran gfortran
  directory=$(readlink -f "$directory")
  (($# > 1)) || set -- "$directory" "$directory"/FM*.FOR
  for name in "${@:2}"; do
    name=$(basename "$name" .FOR)
    input=$directory/stdin/$name.FOR
    [[ -f $input ]] || input=/dev/null
    same_as_gfortran "$name" "$directory/$name.FOR" "$input"
  done
}

# "run" takes one file, so the library is appended to it. A tester gets the routines of its type, and
# brings its own XERBLA.
suite_blas() {
  local directory=${1:-${HETERODYNE_BLAS:-}} name file source
  if [[ ! -f $directory/SRC/dgemm.f ]]; then
    record skip blas "name the BLAS directory of LAPACK's source, or set HETERODYNE_BLAS"
    return
  fi
  require gfortran gfortran
  directory=$(readlink -f "$directory")
  mkdir -p "$logs/fortran"
  (($# > 1)) || set -- "$directory" library "${BLAS_TESTERS[@]}"
  for name in "${@:2}"; do
    source=$logs/fortran/$name.f
    if [[ $name == library ]]; then
      { printf '      %s\n' "CALL XERBLA('NONE', 1)" END && cat "$directory"/SRC/*.f; } >"$source"
      same_as_gfortran library "$source" /dev/null
    elif [[ " ${BLAS_TESTERS[*]} " == *" $name "* ]]; then
      for file in "$directory/TESTING/$name.f" "$directory/SRC/lsame.f" "$directory/SRC/${name:0:1}"*.f; do
        cat "$file"
      done >"$source"
      [[ $name != c* ]] || cat "$directory/SRC/scabs1.f" >>"$source"
      [[ $name != z* ]] || cat "$directory/SRC/dcabs1.f" >>"$source"
      same_as_gfortran "$name" "$source" "$directory/TESTING/$name.in"
    else
      fail 2 "no test is called '$name'; they are library ${BLAS_TESTERS[*]}"
    fi
  done
}
