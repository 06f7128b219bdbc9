# Loaded before a Ruby program, so that what it printed before a kill is not lost in a buffer.
$stdout.sync = true
