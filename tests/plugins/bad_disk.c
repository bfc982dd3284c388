/* Preloaded, it gives the working folder the faults of a network disk that BAD_DISK names. */
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

static int has(const char* fault) {
  const char* faults = getenv("BAD_DISK");
  return faults != NULL && strstr(faults, fault) != NULL;
}

static int fail(int error) {
  errno = error;
  return -1;
}

static int was_written(int file) {
  struct stat status;
  return fstat(file, &status) == 0 && S_ISREG(status.st_mode) && status.st_size > 0 &&
         (fcntl(file, F_GETFL) & O_ACCMODE) != O_RDONLY;
}

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): glibc's names are reserved */
int flock(int file, int operation) {
  if (has("ENOSYS") || has("ENOLCK")) return fail(has("ENOSYS") ? ENOSYS : ENOLCK);
  return (int)syscall(SYS_flock, file, operation);
}

int close(int file) {
  const int fails = has("close") && was_written(file);
  const int result = (int)syscall(SYS_close, file);
  return fails ? fail(EDQUOT) : result;
}

int fsync(int file) { return has("sync") ? fail(EIO) : (int)syscall(SYS_fsync, file); }

int open(const char* path, int flags, ...) {
  if (has("named") && (flags & O_TMPFILE) == O_TMPFILE) return fail(EOPNOTSUPP);
  va_list rest;
  va_start(rest, flags);
  const int mode = va_arg(rest, int);
  va_end(rest);
  return (int)syscall(SYS_openat, AT_FDCWD, path, flags, mode);
}
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
