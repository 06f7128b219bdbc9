use strict;
open my $file, '>', 'note.txt' or die $!;
print $file 'hello ' . <STDIN>;
close $file;
print `cat note.txt`;
