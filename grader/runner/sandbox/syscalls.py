"""The system calls that a runner may make on Linux. Any other fails with "not permitted"."""

import ctypes
import errno
import fcntl
import os
import resource
import socket
import tempfile
import termios
from contextlib import suppress

import pyseccomp as seccomp

# Not symlink: the judge, which is outside, would follow one in a test's `tmp_path`.
_ALWAYS = """
    read write readv writev pread64 pwrite64 preadv pwritev lseek close dup dup2 dup3 pipe pipe2
    fstat stat lstat newfstatat statx statfs fstatfs access faccessat faccessat2 readlink
    readlinkat getdents getdents64 getcwd chdir fchdir umask ftruncate fsync fdatasync flock
    sendfile copy_file_range mkdir mkdirat rmdir unlink unlinkat rename renameat renameat2
    brk mmap mremap munmap mprotect mincore msync mbind get_mempolicy
    futex set_robust_list rseq set_tid_address membarrier sched_yield sched_getaffinity getcpu
    rt_sigaction rt_sigprocmask rt_sigreturn rt_sigpending rt_sigtimedwait rt_sigsuspend
    sigaltstack restart_syscall pause alarm setitimer getitimer exit exit_group
    clock_gettime clock_getres clock_nanosleep nanosleep gettimeofday time times
    poll ppoll select pselect6 epoll_create1 epoll_ctl epoll_wait epoll_pwait eventfd2
    getpid gettid getppid getpgrp getuid geteuid getgid getegid getgroups getrlimit getrusage
    getrandom uname sysinfo link linkat fallocate fadvise64 getpriority
    sendto recvfrom getsockname getpeername shutdown
"""
_ATTRIBUTES = "listxattr llistxattr flistxattr getxattr lgetxattr fgetxattr"
_SOCKET_TYPE = 0xF  # the rest of that argument is flags
_MADV_HWPOISON = 100
_CLONE_THREAD = 0x10000
_PR_SET_SECCOMP, _PR_SET_NO_NEW_PRIVS, _SECCOMP_MODE_FILTER = 22, 38, 2
_BYTES_PER_INSTRUCTION = 8
_libc = ctypes.CDLL(None, use_errno=True)


class _Program(ctypes.Structure):
    _fields_ = (("length", ctypes.c_ushort), ("instructions", ctypes.c_char_p))


class Filter:
    """Compiled once, since libseccomp takes longer over that than a small test takes to run."""

    def __init__(self, may_truncate: bool) -> None:
        with tempfile.TemporaryFile() as file:
            _rules(may_truncate).export_bpf(file)
            file.seek(0)
            code = file.read()
        self._program = _Program(len(code) // _BYTES_PER_INSTRUCTION, code)

    def load(self) -> None:
        _prctl(_PR_SET_NO_NEW_PRIVS, 1, 0)
        _prctl(_PR_SET_SECCOMP, _SECCOMP_MODE_FILTER, ctypes.addressof(self._program))


def _prctl(option: int, *values: int) -> None:
    if _libc.prctl(option, *map(ctypes.c_ulong, (*values, 0, 0))):
        raise OSError(ctypes.get_errno(), "the kernel refused a seccomp filter")


def _rules(may_truncate: bool) -> seccomp.SyscallFilter:
    rules = seccomp.SyscallFilter(seccomp.ERRNO(errno.EPERM))

    with suppress(OSError):  # a tree of tests loads faster than a list, in libseccomp 2.5 and later
        rules.set_attr(seccomp.Attr.CTL_OPTIMIZE, 2)

    def allow(name: str, *conditions: seccomp.Arg, action: int = seccomp.ALLOW) -> None:
        if seccomp.resolve_syscall(seccomp.Arch.NATIVE, name) >= 0:  # this processor has it
            rules.add_rule(action, name, *conditions)

    for name in _ALWAYS.split():
        allow(name)
    for name in _ATTRIBUTES.split():  # as on a file system without them, which copying expects
        allow(name, action=seccomp.ERRNO(errno.ENOTSUP))
    if may_truncate:
        allow("truncate")
    # An event loop wakes itself through a pair. Of this type, neither end can reach anything else.
    stream = seccomp.Arg(1, seccomp.MASKED_EQ, _SOCKET_TYPE, socket.SOCK_STREAM)
    allow("socketpair", seccomp.Arg(0, seccomp.EQ, socket.AF_UNIX), stream)
    # Threads but no processes. The flags of clone3 cannot be inspected, so libc must do without.
    allow("clone", seccomp.Arg(0, seccomp.MASKED_EQ, _CLONE_THREAD, _CLONE_THREAD))
    allow("clone3", action=seccomp.ERRNO(errno.ENOSYS))
    # Before Linux 6.2, Landlock lets a file that is opened for reading be truncated.
    for name, flags in (("open", 1), ("openat", 2)):
        allow(name, seccomp.Arg(flags, seccomp.MASKED_EQ, os.O_TRUNC, 0))
        for mode in (os.O_WRONLY, os.O_RDWR):
            allow(name, seccomp.Arg(flags, seccomp.MASKED_EQ, os.O_ACCMODE, mode))
    # Not the requests that make the kernel signal another process, or change a file's flags.
    for command in (
        "GETFD",
        "SETFD",
        "GETFL",
        "DUPFD",
        "DUPFD_CLOEXEC",
        "GETLK",
        "SETLK",
        "SETLKW",
    ):
        allow("fcntl", seccomp.Arg(1, seccomp.EQ, getattr(fcntl, f"F_{command}")))
    without_signals = seccomp.Arg(2, seccomp.MASKED_EQ, os.O_ASYNC, 0)
    allow("fcntl", seccomp.Arg(1, seccomp.EQ, fcntl.F_SETFL), without_signals)
    for request in ("TCGETS", "TIOCGWINSZ", "FIOCLEX", "FIONCLEX", "FIONBIO"):
        allow("ioctl", seccomp.Arg(1, seccomp.EQ, getattr(termios, request)))
    allow("madvise", seccomp.Arg(2, seccomp.LT, _MADV_HWPOISON))  # with which root retires RAM
    itself = seccomp.Arg(0, seccomp.EQ, 0)
    allow("prlimit64", itself, seccomp.Arg(2, seccomp.EQ, 0))
    allow("prlimit64", itself, seccomp.Arg(1, seccomp.EQ, resource.RLIMIT_STACK))
    return rules
