# shellcheck shell=bash
# Runs the machine's own programs natively and on the emulated CPU, and compares what they do.

readonly X86_PROGRAMS=(busybox sort xz perl python3 sqlite3 gfortran) X86_SECONDS=300

# outcome NAME COMMAND...: runs in a fresh directory that holds "text", and leaves NAME.out and NAME.err.
# The latter ends with the exit status and the sums of the files that are then in the directory.
outcome() (
  local log=${logs:?}/x86/$1 code=0
  rm -rf "$logs/x86/work"
  mkdir "$logs/x86/work"
  cd "$logs/x86/work" || exit
  "${here:?}/target/x86/text" 1000000 >text
  LC_ALL=C.UTF-8 timeout --kill-after 5 "$X86_SECONDS" "${@:2}" <text >"$log.out" 2>"$log.err" || code=$?
  { echo "status $code" && find . -type f -exec cksum {} + | sort; } >>"$log.err"
)

# same NAME STATUS COMMAND...: the status keeps a workload that is broken in both runs from passing.
same() {
  local name=$1 log=$logs/x86/$1
  outcome "$name.native" "${@:3}"
  outcome "$name.x86" "${heterodyne:?}" run --cpu x86 -- "${@:3}"
  if ! grep -qx "status $2" "$log.native.err"; then
    record fail "$name" "the native run should end with status $2; see $log.native.err"
  elif cmp -s "$log".{native,x86}.out && cmp -s "$log".{native,x86}.err; then
    record pass "$name"
  else
    record fail "$name" "compare $log.{native,x86}.{out,err}"
  fi
}

# shellcheck disable=SC2016 # The guests expand these.
x86_busybox() {
  same busybox-awk 0 busybox awk '{ n[NF]++; sum += length($1) / NF } END { for (i in n) print i, n[i], sum }' text
  same busybox-sed 0 busybox sed -nE '1,2000s/([a-m]+)e (t\w*)/\2-\1/gp' text
  same busybox-sha512sum 0 busybox sha512sum
  same busybox-bzip2 0 busybox bzip2 text
  same busybox-tar 0 busybox tar -xvf "$logs/x86/workloads.tar"
  same busybox-find 0 busybox find "$workloads" -type f -size +1 -name '*.p?'
  same busybox-dc 0 busybox dc -e '60 k 2 v p 7 200 ^ p'
  same busybox-sh 7 busybox sh -c 'trap "echo caught" USR1; kill -USR1 $$; i=0
    while [ $i -lt 300 ]; do i=$((i + 1)); echo $((i * i % 97)); done >squares; /usr/bin/wc squares; exit 7'
  same busybox-missing-file 1 busybox cat absent
}

x86_sort() {
  same sort-keys 0 sort -k2,2 -k1,1r text
  same sort-merging 0 sort --unique --ignore-case --buffer-size=100K --temporary-directory=.
  same sort-long-doubles 0 sort --general-numeric-sort "$logs/x86/numbers"
  same sort-threads 0 sort --parallel=2 --buffer-size=100M "$logs/x86/words"
  same sort-disorder 1 sort --check text
}

x86_xz() {
  "$here/target/x86/text" 1000000 | xz -T2 --block-size=200K >"$logs/x86/text.xz"
  head --bytes 100000 "$logs/x86/text.xz" >"$logs/x86/truncated.xz"
  same xz-compress 0 xz -T2 --block-size=200K text
  same xz-decompress 0 xz -T2 --decompress --stdout "$logs/x86/text.xz"
  same xz-truncated 1 xz -T2 --test "$logs/x86/truncated.xz"
}

# shellcheck disable=SC2016 # Perl expands these.
x86_perl() {
  same perl-tour 0 perl "$workloads/tour.pl" text
  same perl-words 0 perl "$here/x86/words.pl"
  same perl-die 2 perl -e 'open my $file, "<", "absent" or die "absent: $!"'
}

x86_python3() {
  same python3-tour 0 /usr/bin/python3 "$workloads/tour.py" text
  same python3-traceback 1 /usr/bin/python3 -c 'f = lambda: f(); f()'
}

x86_sqlite3() {
  same sqlite3-shop 0 sqlite3 -bail shop.db ".read '$workloads/shop.sql'"
  same sqlite3-no-database 26 sqlite3 text 'SELECT * FROM sqlite_master'
}

x86_gfortran() {
  gfortran -O2 -o "$logs/x86/heat" "$workloads/heat.f90"
  same gfortran-heat 3 "$logs/x86/heat"
}

suite_x86() {
  local name workloads=$here/x86/workloads
  local -A packages=([busybox]=busybox-static [sort]=coreutils [xz]=xz-utils)
  (($# > 0)) || set -- "${X86_PROGRAMS[@]}"
  for name; do
    [[ " ${X86_PROGRAMS[*]} " == *" $name "* ]] || fail 2 "no program is called '$name'; they are ${X86_PROGRAMS[*]}"
  done
  [[ $(uname -m) == x86_64 ]] || fail 1 "this runs the machine's own programs, so it needs an x86-64 machine"
  require make make
  make --silent --directory "$here" target/x86/text
  mkdir -p "$logs/x86"
  tar --create --file "$logs/x86/workloads.tar" --directory "$workloads" .
  "$here/target/x86/text" 1000000 | tr ' ' '\n' >"$logs/x86/words"
  seq 5000 | awk '{ printf "%.19ge%d\n", sin($1), $1 * 7919 % 8000 - 4000 }' >"$logs/x86/numbers"
  for name; do
    # Debian's own, not one that comes earlier on the user's path.
    if PATH=/usr/bin:/bin have "$name"; then
      PATH=/usr/bin:/bin "x86_$name"
    else
      record skip "$name" "install it with: sudo apt-get install ${packages[$name]:-$name}"
    fi
  done
}
