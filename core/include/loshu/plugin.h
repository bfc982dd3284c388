/* The loshu plugin ABI. This header is its specification; it compiles as C99 and as C++.
 *
 * A plugin is a shared library that exports one construction method, or else one measure (see
 * loshu_measure, below):
 *
 *   LOSHU_EXPORT const loshu_method loshu_plugin = {LOSHU_METHOD_HEADER, .name = "mine", ...};
 *
 * For each square the host makes a request, and calls
 *
 *   supports -> claims -> open -> fill, many times | build, once -> explain -> close
 *
 * stopping at the first status that is not LOSHU_OK, or as soon as it has learnt what it wanted.
 * close follows every successful open. Only the fills are called from several threads at once.
 * Several requests to one method may be open together, so keep state in `state`, not in globals.
 *
 * Strings are UTF-8 and end in NUL. Nobody frees the other side's memory, the host copies any
 * string it is given, and no exception or longjmp may cross a call. Rows and columns count from 0.
 *
 * A method builds only squares, unless it declares other `shapes`. All that is said here of a
 * square then holds for those too. An array of any shape is a sheet: its last axis gives the
 * columns, and the other axes, in order, the rows. So cell (x, y, z) of a cube is in row
 * x * order + y, column z. The rows that differ only in the axis before the last are a layer.
 *
 * How the ABI grows: the major must match. A new minor only appends fields to structs that carry a
 * `size`, and adds constants. Zero in a new field means what its absence meant. Before using a
 * field newer than ABI 1.0, a plugin tests LOSHU_HAS(request, field). "Since 1.1" and "Since 1.2"
 * below give the version of the ABI, not of loshu, that added something. */
#ifndef LOSHU_PLUGIN_H
#define LOSHU_PLUGIN_H

/* NOLINTBEGIN(modernize-*): this is C */
#include <stddef.h>
#include <stdint.h>

#define LOSHU_ABI_MAJOR 1
#define LOSHU_ABI_MINOR 2

#define LOSHU_HAS(pointer, field) \
  ((size_t)((const char*)(&(pointer)->field + 1) - (const char*)(pointer)) <= (pointer)->size)

#ifdef __cplusplus
#define LOSHU_EXPORT extern "C" __attribute__((visibility("default")))
extern "C" {
#else
#define LOSHU_EXPORT __attribute__((visibility("default")))
#endif

/* Return anything but LOSHU_OK through request->fail, so that it has a reason. */
typedef int32_t loshu_status;
enum { LOSHU_OK = 0, LOSHU_UNSUPPORTED = 1, LOSHU_ERROR = 2, LOSHU_OUT_OF_MEMORY = 3 };

/* A rectangle of a square, never empty. Cell (row + r, col + c) is cells[r * stride + c].
 * Both sides make tiles, so this struct never grows. */
typedef struct loshu_tile {
  uint64_t* cells;
  uint64_t stride;
  uint64_t row, col;
  uint64_t rows, cols;
} loshu_tile;

/* Since 1.1. The cells where some rows cross some columns, never none. The lines may be in any
 * order. Cell (rows[r], cols[c]) is cells[r * stride + c]. Like a tile, this struct never grows. */
typedef struct loshu_crossing {
  uint64_t* cells;
  uint64_t stride;
  const uint64_t *rows, *cols;
  uint64_t row_count, col_count;
} loshu_crossing;

/* Since 1.2. Kinds of shape, to be joined with |. A rectangle has two unequal sides. A cube has
 * three equal ones, and a hypercube has more. */
enum { LOSHU_SQUARES = 1, LOSHU_RECTANGLES = 2, LOSHU_CUBES = 4, LOSHU_HYPERCUBES = 8 };
enum { LOSHU_MAX_DIMENSIONS = 8 };

enum { LOSHU_INTEGER = 1, LOSHU_CHOICE = 2, LOSHU_TEXT = 3, LOSHU_TEXTS = 4, LOSHU_METHOD = 5 };
/* Since 1.2. The user gives a pattern, such as "answers/?.py". The host runs the method once for
 * each file that matches, and names the job after it. The method gets that one path as a text. */
enum { LOSHU_FILES = 6 };

/* The host checks every value against this description before the method sees it. */
typedef struct loshu_parameter {
  uint32_t size; /* sizeof(loshu_parameter) */
  uint32_t type; /* LOSHU_INTEGER, ... */
  const char* name;
  const char* help;
  const char* default_value; /* as a user would type it; NULL for none */
  const char* choices;       /* LOSHU_CHOICE: "middle|edge" */
  int64_t least, greatest;   /* LOSHU_INTEGER: its bounds; both 0 for any */
  uint64_t required;         /* with no default: 1 if it must be given, 0 if it may stay unset */
} loshu_parameter;

/* Since 1.1. One cell of a stage. They come in arrays, so this struct never grows. */
typedef struct loshu_stage_cell {
  int64_t value;
  const char* text; /* shown in place of the value: a letter, or "" for an empty cell; or NULL */
  uint64_t marked;  /* 1 to draw the eye to it, else 0 */
} loshu_stage_cell;

/* Since 1.1. One picture of a construction, as in a textbook. */
typedef struct loshu_stage {
  uint32_t size;       /* sizeof(loshu_stage) */
  uint32_t block;      /* a rule is drawn after every so many rows and columns; 0 for none */
  const char* caption; /* a sentence or two of plain text */
  uint64_t order;      /* 1 to 128; it need not be the square's */
  const loshu_stage_cell* cells; /* order * order of them, row by row */
} loshu_stage;

/* Another method's square. The host owns it, and closes it after the request that found it. */
typedef struct loshu_base loshu_base;

/* One square that is asked for, and the host's services. It is the same object in every call for
 * that square. It and the strings it gives live until close returns. fill may call integer, text,
 * fail and fill_base, and since 1.1 find_base, base_claims and open_base, which take turns. The
 * other services belong to the other calls. */
typedef struct loshu_request loshu_request;
struct loshu_request {
  uint32_t size;
  uint32_t abi_minor;
  uint64_t order;     /* 1 to 2^32 - 1, never 2; but 0 for a rectangle */
  const char* folder; /* where relative paths start: the config's folder, or the working one */

  int64_t (*integer)(const loshu_request*, const char* parameter, int64_t if_unset);
  /* Item `index` of a list, or with index 0 a choice, a text or a method, the last in the form
   * that find_base takes. NULL when unset or past the end. */
  const char* (*text)(const loshu_request*, const char* parameter, uint64_t index);

  /* Records why this call fails, and returns `status`. */
  loshu_status (*fail)(const loshu_request*, loshu_status status, const char* reason);
  /* Promises a property, by name, with all that it implies. The host tests it. */
  void (*claim)(const loshu_request*, const char* property);
  /* Keeps a long open or build from being stopped as hung. Cheap enough to call once a row. */
  void (*progress)(const loshu_request*, uint64_t done, uint64_t total);

  /* Finds `method` ("siamese", "strachey:columns=edge") and asks whether it supports `order`.
   * `base` may be NULL. When this or any call below fails, the reason is already recorded:
   * return the status, or try something else. */
  loshu_status (*find_base)(const loshu_request*, const char* method, uint64_t order,
                            loshu_base** base);
  int32_t (*base_claims)(loshu_base*, const char* property); /* 1 or 0 */
  loshu_status (*open_base)(loshu_base*);
  /* After open_base, from any thread. Zero the cells first; a part of your own tile is zero.
   * Asking for a cell outside the base ends the job. */
  loshu_status (*fill_base)(loshu_base*, const loshu_tile*);

  /* Since 1.1, and only in explain, which need not test for it. The host copies the stage. It takes
   * at most 100, with at most 8 characters in a cell's text. */
  loshu_status (*show_stage)(const loshu_request*, const loshu_stage*);
  /* Since 1.1. The method that is asked, so that one function can serve several. */
  const struct loshu_method* method;
  /* Since 1.1. As fill_base, and wherever that may be called. It works with any base. */
  loshu_status (*fill_base_crossing)(loshu_base*, const loshu_crossing*);

  /* Since 1.2, and from any call. Says that the square depends on this file, so that the job is run
   * again when it has changed. Say so before reading it, and in every request, even if it was read
   * only once. Returns 0 if the host ignores the file: it is missing, or is installed software. */
  int32_t (*use_file)(const loshu_request*, const char* path);
  /* Since 1.2, and only in open or build. Gives the text from which the square is read, such as a
   * program's output, or the start of it. If the job fails, the host shows some of that text, and
   * marks `faulty_line`. Lines count from 1, and 0 marks none. */
  void (*show_output)(const loshu_request*, const char* text, uint64_t size, uint64_t faulty_line);

  /* Since 1.2. The shape: 2 to 8 axes, and the number of cells along each. A rectangle's are its
   * rows and its columns. A normal magic array of that shape exists. A base is always a square. */
  uint64_t dimensions;
  const uint64_t* extents;
};

/* Since 1.2. The place on each axis of a cell of the sheet. */
static inline void loshu_coordinates(const loshu_request* request, uint64_t row, uint64_t col,
                                     uint64_t at[LOSHU_MAX_DIMENSIONS]) {
  uint64_t axis = request->dimensions - 1;
  for (at[axis] = col; axis-- > 0; row /= request->extents[axis])
    at[axis] = row % request->extents[axis];
}

typedef struct loshu_method {
  uint32_t abi_major, abi_minor, size; /* LOSHU_METHOD_HEADER */
  int32_t priority; /* the highest is generate's default; counts in loshu's own folder only */

  const char* name;        /* lower-case letters, digits and hyphens */
  const char* summary;     /* one line */
  const char* orders;      /* in words: "odd" */
  const char* reference;   /* where to read about it; may be NULL */
  const char* timing_note; /* shown beside its times if they hold more than construction; or NULL */
  const loshu_parameter* const* parameters; /* ends in NULL; may be NULL */

  /* Cheap: it builds nothing. LOSHU_OK or LOSHU_UNSUPPORTED. */
  loshu_status (*supports)(const loshu_request*);
  /* Cheap: calls request->claim for each promise. May be NULL. */
  loshu_status (*claims)(const loshu_request*);
  /* Make and free the state of one square. Either may be NULL. */
  loshu_status (*open)(const loshu_request*, void** state);
  void (*close)(void* state);

  /* Give exactly one of these two. The cells arrive zeroed; write all of them and nothing else.
   * fill is pure: a cell's value depends on neither the tile, the thread nor earlier calls.
   * Its tile lies within one layer. */
  loshu_status (*fill)(const loshu_request*, const void* state, const loshu_tile*);
  /* build gets the whole square as one tile, for methods that go step by step. */
  loshu_status (*build)(const loshu_request*, void* state, const loshu_tile*);

  /* Since 1.1; may be NULL. Calls request->show_stage for each stage in turn. The last must be the
   * square itself, which the host checks. It is called only for squares, up to order 64. */
  loshu_status (*explain)(const loshu_request*, const void* state);
  /* Since 1.1; may be NULL. Gives the same cells as fill, under the same rules. It is only for
   * speed, when a method reorders this one's lines: without it, fill serves by rows or cells. */
  loshu_status (*fill_crossing)(const loshu_request*, const void* state, const loshu_crossing*);

  /* Since 1.2. 1 to run only when named, as suits a search: "all" then leaves it out. */
  uint64_t named_only;
  /* Since 1.2. A call's fixed cost, as the number of cells that could be filled in that time. The
   * host makes fewer and larger calls to match. 0 for compiled code. */
  uint64_t call_cost;
  /* Since 1.2. The memory that each calling thread adds, if that is much. The host uses no more
   * threads than fit in the memory limit. */
  uint64_t bytes_per_thread;
  /* Since 1.2. The kinds of shape that it may be asked for, such as LOSHU_CUBES. 0 for squares. */
  uint64_t shapes;
} loshu_method;

#define LOSHU_METHOD_HEADER \
  .abi_major = LOSHU_ABI_MAJOR, .abi_minor = LOSHU_ABI_MINOR, .size = sizeof(loshu_method)

/* Since 1.2. One square that is to be measured, and the host's services. They and the cells live
 * only for the call. */
typedef struct loshu_measure_request loshu_measure_request;
struct loshu_measure_request {
  uint32_t size;
  uint32_t abi_minor;
  uint64_t order;                      /* 1 to the measure's largest_order; but 0 for a rectangle */
  const int64_t* cells;                /* all of them, row by row. The square need not be magic */
  const char* folder;                  /* as in loshu_request */
  const struct loshu_measure* measure; /* the one that is asked */

  /* Give the value by one of these three, and return what it returns. */
  loshu_status (*give_integer)(const loshu_measure_request*, int64_t value);
  /* An integer of any size, in decimal: "-348052801600". */
  loshu_status (*give_digits)(const loshu_measure_request*, const char* digits);
  /* It must be finite. */
  loshu_status (*give_real)(const loshu_measure_request*, double value);

  /* As in loshu_request. LOSHU_UNSUPPORTED says that this square has no value. */
  loshu_status (*fail)(const loshu_measure_request*, loshu_status status, const char* reason);
  int32_t (*use_file)(const loshu_measure_request*, const char* path);
  uint64_t dimensions;
  const uint64_t* extents;
};

enum { LOSHU_LARGEST_MEASURED_ORDER = 4096 };

/* Since 1.2. A measure turns a square into a number:
 *
 *   LOSHU_EXPORT const loshu_measure loshu_measure_plugin = {LOSHU_MEASURE_HEADER, ...}; */
typedef struct loshu_measure {
  uint32_t abi_major, abi_minor, size; /* LOSHU_MEASURE_HEADER */
  /* 1 if its integers can pass 2^53, which JSON's readers would round. All its integers are then
   * written as strings, so that they have one type. */
  uint32_t large_integers;

  const char* name;      /* lower-case letters, digits and hyphens */
  const char* summary;   /* one line */
  const char* reference; /* where to read about it; may be NULL */
  /* It is never given more cells than a square of this order has. 0 stands for the limit,
   * LOSHU_LARGEST_MEASURED_ORDER. */
  uint64_t largest_order;

  /* It is pure: the value depends on the cells alone, and not on the thread or earlier calls.
   * Several threads may call it at once. */
  loshu_status (*measure)(const loshu_measure_request*);
  uint64_t shapes; /* as in loshu_method */
} loshu_measure;

#define LOSHU_MEASURE_HEADER \
  .abi_major = LOSHU_ABI_MAJOR, .abi_minor = LOSHU_ABI_MINOR, .size = sizeof(loshu_measure)

/* Since 1.1. A bridge makes methods of files in another language. For a file NAME.loshu.EXT in a
 * plugin folder, the host loads bridges/EXT/bridge.so from the first plugin folder that has one,
 * and calls the function that it exports:
 *
 *   LOSHU_EXPORT loshu_status loshu_bridge(const loshu_source*, const loshu_method** method);
 *
 * It does so once for each file in each process, from any thread, but one call at a time. The
 * method must live for good. The source lives only for the call. */
typedef struct loshu_source loshu_source;
struct loshu_source {
  uint32_t size;
  uint32_t abi_minor;
  const char* path; /* absolute */
  const char* name; /* NAME */

  /* Records why the file gives no method, and returns `status`. */
  loshu_status (*fail)(const loshu_source*, loshu_status status, const char* reason);
  /* Says that this child process runs methods' code, so that its memory counts as theirs. It may be
   * kept, and called at any time from any thread. Never reap the child, or its id may be reused. */
  void (*add_interpreter)(int32_t process);
  /* Since 1.2. For a file that is a measure: give it here, and leave *method alone. */
  void (*give_measure)(const loshu_source*, const loshu_measure*);
};

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*) */

#endif
