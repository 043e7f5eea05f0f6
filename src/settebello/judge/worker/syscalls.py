"""The seccomp filter: the system calls that a worker may make. Any other fails with EPERM.

So there is no socket, fork, exec, signal to another process, ptrace, chmod or link.
"""

import struct

_AUDIT_ARCH = {"x86_64": 0xC000003E, "aarch64": 0xC00000B7}
# name:x86_64:aarch64, with "-" where the call does not exist.
_ALLOWED = """
    read:0:63 write:1:64 readv:19:65 writev:20:66 pread64:17:67 pwrite64:18:68 lseek:8:62
    open:2:- openat:257:56 close:3:57 dup:32:23 dup2:33:- dup3:292:24 getdents64:217:61
    stat:4:- fstat:5:80 lstat:6:- newfstatat:262:79 statx:332:291 access:21:- faccessat:269:48
    readlink:89:- readlinkat:267:78 getcwd:79:17 chdir:80:49 ftruncate:77:46 fsync:74:82
    mkdir:83:- mkdirat:258:34 rmdir:84:- unlink:87:- unlinkat:263:35 rename:82:- renameat:264:38
    mmap:9:222 mprotect:10:226 munmap:11:215 mremap:25:216 madvise:28:233 brk:12:214
    rt_sigaction:13:134 rt_sigprocmask:14:135 rt_sigreturn:15:139 sigaltstack:131:132
    futex:202:98 set_robust_list:273:99 rseq:334:293 sched_yield:24:124 restart_syscall:219:128
    clock_gettime:228:113 clock_getres:229:114 clock_nanosleep:230:115 gettimeofday:96:169
    time:201:- times:100:153 getrusage:98:165 select:23:- pselect6:270:72 poll:7:- ppoll:271:73
    getpid:39:172 gettid:186:178 getuid:102:174 geteuid:107:175 getgid:104:176 getegid:108:177
    uname:63:160 getrandom:318:278 sched_getaffinity:204:123 exit:60:93 exit_group:231:94
"""
_CLONE, _CLONE3, _FCNTL, _IOCTL = (56, 220), (435, 435), (72, 25), (16, 29)
_CLONE_THREAD = 0x10000
# F_SETOWN is left out: it would send signals to other processes.
_FCNTL_COMMANDS = (0, 1, 2, 3, 4, 1030)

_LOAD, _IF_EQUAL, _IF_ANY_BIT, _RETURN = 0x20, 0x15, 0x45, 0x06
_NUMBER, _ARCH, _FIRST_ARGUMENT, _SECOND_ARGUMENT = 0, 4, 16, 24
_ALLOW, _KILL, _EPERM, _ENOTTY, _ENOSYS = 0x7FFF0000, 0x80000000, 0x50001, 0x50019, 0x50026


def seccomp_filter(machine: str) -> bytes:
    """A classic BPF program; empty on a processor that has no table here."""
    if machine not in _AUDIT_ARCH:
        return b""
    column = list(_AUDIT_ARCH).index(machine)
    numbers = [entry.split(":")[1 + column] for entry in _ALLOWED.split()]
    allow, deny = _step(_RETURN, _ALLOW), _step(_RETURN, _EPERM)
    threads_only = _step(_LOAD, _FIRST_ARGUMENT) + _step(_IF_ANY_BIT, _CLONE_THREAD, 1) + allow
    plain_fcntl = _step(_LOAD, _SECOND_ARGUMENT) + b"".join(_if(c, allow) for c in _FCNTL_COMMANDS)
    return b"".join(
        [
            _step(_LOAD, _ARCH),
            struct.pack("HBBI", _IF_EQUAL, 1, 0, _AUDIT_ARCH[machine]),
            _step(_RETURN, _KILL),
            _step(_LOAD, _NUMBER),
            *(_if(int(number), allow) for number in numbers if number != "-"),
            _if(_CLONE[column], threads_only + deny),
            _if(_FCNTL[column], plain_fcntl + deny),
            # These two errors make libc and Python fall back on calls that are allowed.
            _if(_CLONE3[column], _step(_RETURN, _ENOSYS)),
            _if(_IOCTL[column], _step(_RETURN, _ENOTTY)),
            deny,
        ]
    )


def _step(code: int, value: int, skip_if_false: int = 0) -> bytes:
    return struct.pack("HBBI", code, 0, skip_if_false, value)


def _if(value: int, body: bytes) -> bytes:
    return _step(_IF_EQUAL, value, len(body) // 8) + body
