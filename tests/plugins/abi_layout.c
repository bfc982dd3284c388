/* ABI 1 on 64-bit machines, in strict C99. A new minor may add lines and raise the sizes of the
 * structs that have a `size`; no other number here may ever change. */
#include <loshu/plugin.h>

#define PIN(name, holds) typedef char pin_##name[sizeof(void*) != 8 || (holds) ? 1 : -1]
#define AT(type, field, offset) PIN(type##_##field, offsetof(loshu_##type, field) == (offset))

PIN(statuses,
    LOSHU_OK == 0 && LOSHU_UNSUPPORTED == 1 && LOSHU_ERROR == 2 && LOSHU_OUT_OF_MEMORY == 3);
PIN(types, LOSHU_INTEGER == 1 && LOSHU_CHOICE == 2 && LOSHU_TEXT == 3 && LOSHU_TEXTS == 4 &&
               LOSHU_METHOD == 5 && LOSHU_FILES == 6);

AT(tile, cells, 0);
AT(tile, stride, 8);
AT(tile, row, 16);
AT(tile, col, 24);
AT(tile, rows, 32);
AT(tile, cols, 40);
PIN(sizeof_tile, sizeof(loshu_tile) == 48);

AT(parameter, size, 0);
AT(parameter, type, 4);
AT(parameter, name, 8);
AT(parameter, help, 16);
AT(parameter, default_value, 24);
AT(parameter, choices, 32);
AT(parameter, least, 40);
AT(parameter, greatest, 48);
AT(parameter, required, 56);
PIN(sizeof_parameter, sizeof(loshu_parameter) == 64);

AT(request, size, 0);
AT(request, abi_minor, 4);
AT(request, order, 8);
AT(request, folder, 16);
AT(request, integer, 24);
AT(request, text, 32);
AT(request, fail, 40);
AT(request, claim, 48);
AT(request, progress, 56);
AT(request, find_base, 64);
AT(request, base_claims, 72);
AT(request, open_base, 80);
AT(request, fill_base, 88);
AT(request, show_stage, 96);
AT(request, method, 104);
AT(request, fill_base_crossing, 112);
AT(request, use_file, 120);
AT(request, show_output, 128);
AT(request, dimensions, 136);
AT(request, extents, 144);
PIN(sizeof_request, sizeof(loshu_request) == 152);

AT(method, abi_major, 0);
AT(method, abi_minor, 4);
AT(method, size, 8);
AT(method, priority, 12);
AT(method, name, 16);
AT(method, summary, 24);
AT(method, orders, 32);
AT(method, reference, 40);
AT(method, timing_note, 48);
AT(method, parameters, 56);
AT(method, supports, 64);
AT(method, claims, 72);
AT(method, open, 80);
AT(method, close, 88);
AT(method, fill, 96);
AT(method, build, 104);
AT(method, explain, 112);
AT(method, fill_crossing, 120);
AT(method, named_only, 128);
AT(method, call_cost, 136);
AT(method, bytes_per_thread, 144);
AT(method, shapes, 152);
PIN(sizeof_method, sizeof(loshu_method) == 160);

AT(crossing, cells, 0);
AT(crossing, stride, 8);
AT(crossing, rows, 16);
AT(crossing, cols, 24);
AT(crossing, row_count, 32);
AT(crossing, col_count, 40);
PIN(sizeof_crossing, sizeof(loshu_crossing) == 48);

AT(stage_cell, value, 0);
AT(stage_cell, text, 8);
AT(stage_cell, marked, 16);
PIN(sizeof_stage_cell, sizeof(loshu_stage_cell) == 24);

AT(stage, size, 0);
AT(stage, block, 4);
AT(stage, caption, 8);
AT(stage, order, 16);
AT(stage, cells, 24);
PIN(sizeof_stage, sizeof(loshu_stage) == 32);

AT(source, size, 0);
AT(source, abi_minor, 4);
AT(source, path, 8);
AT(source, name, 16);
AT(source, fail, 24);
AT(source, add_interpreter, 32);
AT(source, give_measure, 40);
PIN(sizeof_source, sizeof(loshu_source) == 48);

AT(measure_request, size, 0);
AT(measure_request, abi_minor, 4);
AT(measure_request, order, 8);
AT(measure_request, cells, 16);
AT(measure_request, folder, 24);
AT(measure_request, measure, 32);
AT(measure_request, give_integer, 40);
AT(measure_request, give_digits, 48);
AT(measure_request, give_real, 56);
AT(measure_request, fail, 64);
AT(measure_request, use_file, 72);
AT(measure_request, dimensions, 80);
AT(measure_request, extents, 88);
PIN(sizeof_measure_request, sizeof(loshu_measure_request) == 96);

AT(measure, abi_major, 0);
AT(measure, abi_minor, 4);
AT(measure, size, 8);
AT(measure, large_integers, 12);
AT(measure, name, 16);
AT(measure, summary, 24);
AT(measure, reference, 32);
AT(measure, largest_order, 40);
AT(measure, measure, 48);
AT(measure, shapes, 56);
PIN(sizeof_measure, sizeof(loshu_measure) == 64);
