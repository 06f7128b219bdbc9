// Two Python programs: one makes every kind of entry that a snapshot keeps, and the other describes them all.

export const EVERY_KIND = String.raw`
import os
def write(path, content=b"", mode=0o644):
    with open(path, "wb") as file: file.write(content)
    os.chmod(path, mode)
for folder in ["empty", "closed/inner", os.environ["HOME"] + "/.config", "/".join(["d" * 200] * 15)]: os.makedirs(folder)
write("plain", b"plain")
write(os.environ["HOME"] + "/.config/rc", b"home", 0o600)
for name in [b"\xff\xfe", b"new\nline", b"-", b"x" * 255, "é✓".encode()]: write(name, name)
write("tool", b"#!/bin/sh", 0o4755)
write("closed/inner/secret", b"secret", 0)
write("zero")
os.link("closed/inner/secret", "twin")
with open("sparse", "wb") as file:
    file.seek(70000); file.write(b"middle"); file.truncate(150000)
for name, target in [("near", "plain"), ("out", "/etc/passwd"), ("dangling", b"\xff" * 300)]: os.symlink(target, name)
os.utime("plain", ns=(0, 1234567890123456789))
os.utime("near", ns=(0, 1000000000000000001), follow_symlinks=False)
os.utime("zero", ns=(0, -1500000000))
os.chmod("closed/inner", 0o500)
os.chmod("closed", 0)`;

export const DESCRIBE = String.raw`
import hashlib, os, stat
def describe(path):
    info = os.lstat(path)
    if stat.S_ISFIFO(info.st_mode): return
    facts = [hashlib.md5(path).hexdigest()[:6], path[-12:], oct(info.st_mode), info.st_mtime_ns, info.st_nlink]
    if stat.S_ISLNK(info.st_mode): return print(*facts, os.readlink(path)[:12])
    os.chmod(path, 0o700)
    if stat.S_ISDIR(info.st_mode):
        print(*facts)
        for name in sorted(os.listdir(path)): describe(path + b"/" + name)
    else: print(*facts, hashlib.md5(open(path, "rb").read()).hexdigest(), info.st_blocks * 512 < info.st_size)
    os.chmod(path, stat.S_IMODE(info.st_mode))
describe(b"/workspace")
describe(os.environb[b"HOME"])`;
