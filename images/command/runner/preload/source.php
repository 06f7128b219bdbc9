<?php
// Makes a workspace's program, which is saved in /tmp, run as if it were in its working directory. PHP runs it after
// this file, as the `auto_append_file`, so no frame of this file is in a stack trace.

namespace Hardwall;

final class Source
{
    public $context;
    private $file;

    public function stream_open($url, $mode, $options, &$openedPath)
    {
        $saved = getenv('HARDWALL_SOURCE');
        $openedPath = getcwd() . '/' . basename($saved);
        $this->file = fopen($saved, 'rb');
        return true;
    }

    public function stream_read($count) { return fread($this->file, $count); }
    public function stream_eof() { return feof($this->file); }
    public function stream_stat() { return fstat($this->file); }
    public function stream_set_option($option, $first, $second) { return false; }
}

stream_wrapper_register('hardwall', Source::class);
$argv[0] = $_SERVER['argv'][0] = basename(getenv('HARDWALL_SOURCE'));
$_SERVER['PHP_SELF'] = $_SERVER['SCRIPT_NAME'] = $_SERVER['SCRIPT_FILENAME'] = $argv[0];
