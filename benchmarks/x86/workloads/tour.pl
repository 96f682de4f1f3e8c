# Works through Perl's built-in functions on the text that the first argument names.
use strict;
use warnings;
use List::Util qw(sum max);
use POSIX qw(floor fmod strftime);

open my $file, '<', $ARGV[0] or die "$ARGV[0]: $!";
read $file, my $text, 200_000;

my %doubled;
$doubled{$1}++ while $text =~ /\b(\w*(\w\w)\2\w*)\b/g;
print join(',', map { "$_=$doubled{$_}" } sort keys %doubled), "\n";
(my $changed = substr $text, 0, 300) =~ s/(\w)(\w*)(?=[,.])/\U$1\E@{[ length $2 ]}/g;
print scalar reverse($changed =~ tr/a-e/1-5/r), "\n";

my @lengths = map { length } split ' ', $text;
printf "%d words, mean %.6f, longest %03d\n", scalar @lengths, sum(@lengths) / @lengths, max(@lengths);
print sprintf("%-8s|%+.3e|%#x|%b|%g|%.17g|%s\n", 'left', 12345.678, 255, 10, 1e21, 0.1, 2**53 + 1);
printf "%s %s %.10f %s\n", floor(-2.5), fmod(17.5, 4), 4 * atan2(1, 1), 9**9**9;
print unpack('H*', pack 'nNd>w', 513, 70_000, 1.5, 300), ' ', strftime('%F %T', gmtime 1e9), "\n";

print `echo from a child | tr a-z A-Z`;
system 'sh', '-c', 'exit 4';
print 'status ', $? >> 8, "\n";

eval {
    local $SIG{ALRM} = sub { die "rang\n" };
    alarm 1;
    1 while 1;
};
print $@;
