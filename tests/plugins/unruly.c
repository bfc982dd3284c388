/* The Siamese method, in a plugin that misuses its process. The build makes a library of it for
 * each NAME. Those that wait for something use files in the working folder. */
#define _GNU_SOURCE
#include <loshu/plugin.h>

#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#ifndef METHOD
#define METHOD NAME
#endif
#define IS(habit) (__builtin_strcmp(NAME, habit) == 0)

/* The file `steps` grows by a byte at each call. */
static void step(void) {
  const int file = open("steps", O_WRONLY | O_CREAT | O_APPEND, 0666);
  if (write(file, ".", 1) != 1) abort();
  close(file);
}

/* The leaked file does not have the lowest free number. */
static int leak_file(void) {
  const int first = open("/dev/null", O_RDONLY), second = open("/dev/null", O_RDONLY);
  close(first);
  return second;
}

static void log_pid(void) {
  const int file = open("pids", O_WRONLY | O_CREAT | O_APPEND, 0666);
  dprintf(file, "%d\n", (int)getpid());
  close(file);
}

static void* in_background(void* unused) {
  if (IS("a-late-crash")) {
    usleep(300);
    raise(SIGSEGV);
  }
  while (IS("leaves-thread")) step();
  return unused;
}

static void start_thread(void) {
  pthread_t thread;
  if (pthread_create(&thread, NULL, in_background, NULL) == 0) pthread_detach(thread);
}

static void run_missing_program(void) {
  if (fork() == 0) execlp("no-such-program", "no-such-program", (char*)NULL);
}

__attribute__((constructor)) static void on_load(void) {
  if (IS("forks-loading")) run_missing_program();
  if (IS("a-late-crash")) start_thread();
}

/* Sends the bytes of the file `forged` on the worker's socket, in place of the true reply. */
static void forge_reply(void) {
  char bytes[4096];
  const ssize_t count = read(open("forged", O_RDONLY), bytes, sizeof bytes);
  for (int socket = 3; socket < 16; ++socket) send(socket, bytes, (size_t)count, MSG_NOSIGNAL);
  pause();
}

static void block_signals(void) {
  sigset_t all;
  sigfillset(&all);
  pthread_sigmask(SIG_BLOCK, &all, NULL);
}

static loshu_status supports(const loshu_request* request) {
  if (IS("hangs-when-asked")) pause();
  if (request->order % 2 == 1 && request->order > 1) return LOSHU_OK;
  return request->fail(request, LOSHU_UNSUPPORTED, "it needs an odd order from 3");
}

static loshu_status open_square(const loshu_request* request, void** state) {
  static char* volatile leaked;
  static int log_file = -1;
  (void)state;
  if (getenv("LOG_PIDS") != NULL) log_pid();
  if (IS("keeps-log") && log_file < 0) {
    poll(NULL, 0, getenv("SLOW_START") != NULL ? 300 : 0);
    log_file = open("/dev/null", O_WRONLY);
  }
  if (IS("forks")) run_missing_program();
  if (IS("forges-reply")) forge_reply();
  if (IS("leaves-thread")) start_thread();
  if (IS("blocks-signals")) block_signals();
  if (IS("leaks") && (leaked = malloc(8 << 20)) != NULL) memset(leaked, 1, 8 << 20);
  if (IS("leaks-files") && leak_file() < 0)
    return request->fail(request, LOSHU_ERROR, "it cannot open its table");
  for (int file = 3; IS("closes-files") && file < 64; ++file) close(file);
  if (IS("starts-daemon") && fork() == 0) {
    setsid();
    if (fork() != 0) _exit(0);
    for (;;) pause();
  }
  if (IS("counts-runs")) step();
  if (IS("crashes-if-told") && access("crash", F_OK) == 0) raise(SIGSEGV);
  /* At order 9, these wait for the file `go`. */
  const int waits = IS("waits") || IS("waits-wrong") || IS("blocks-signals") || IS("starts-daemon");
  for (; waits && request->order == 9 && access("go", F_OK) != 0; poll(NULL, 0, 5)) step();
  if (IS("counts-runs")) poll(NULL, 0, 6);
  return LOSHU_OK;
}

static loshu_status fill(const loshu_request* request, const void* state, const loshu_tile* tile) {
  const uint64_t n = request->order;
  const int wrong = IS("waits-wrong") || ((IS("forks") || IS("forks-loading")) && n == 9);
  (void)state;
  for (uint64_t r = 0, i = tile->row; r < tile->rows; ++r, ++i)
    for (uint64_t c = 0, j = tile->col; c < tile->cols; ++c, ++j)
      tile->cells[r * tile->stride + c] =
          wrong ? 1 : n * ((i + j + n / 2 + 1) % n) + (i + 2 * j + 1) % n + 1;
  return LOSHU_OK;
}

/* Compilers fold these comparisons of literals, though C does not call them constant. */
#pragma GCC diagnostic ignored "-Wpedantic"
LOSHU_EXPORT const loshu_method loshu_plugin = {
    LOSHU_METHOD_HEADER,    .name = METHOD,       .summary = "The Siamese method, with a bad habit",
    .orders = "odd from 3", .supports = supports, .open = open_square,
    .fill = fill,
};
