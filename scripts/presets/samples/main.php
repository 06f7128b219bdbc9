<?php
file_put_contents('note.txt', 'hello ' . fgets(STDIN));
echo shell_exec('cat note.txt');
