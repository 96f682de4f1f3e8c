# Counts the words of a text and the pairs of their initials: hashes, strings, regular expressions and sorting.
use strict;
use warnings;

my (%count, %pairs);
while (my $line = <>) {
    my $previous = '';
    for my $word ($line =~ /(\w+)/g) {
        my $initial = uc substr $word, 0, 1;
        $count{$word}++;
        $pairs{"$previous$initial"} += length $word;
        $previous = $initial;
    }
}
printf "%7d %s\n", $count{$_}, $_ for sort { $count{$b} <=> $count{$a} or $a cmp $b } keys %count;
print "$_ $pairs{$_}\n" for sort keys %pairs;
