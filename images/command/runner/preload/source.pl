# Makes a workspace's program, which is saved in /tmp, run as if it were in its working directory.
my ($name) = $0 =~ m{([^/]+)$};

# FindBin refuses a script that does not exist, but gives the working directory for `perl -e`.
$0 = '-e';
$FindBin::Script = $FindBin::RealScript = $name if eval { require FindBin };
$0 = $name;
1;
