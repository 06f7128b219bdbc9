// Linux's numbers, which a container answers with. `os.constants` has those of the caller's own system.

export const [EPERM, ENOENT, EBADF, EACCES, EINVAL, EROFS, ENOSYS, EAFNOSUPPORT] = [1, 2, 9, 13, 22, 30, 38, 97];
