// Linked into every program that is built with a sanitizer.
//
// The runtimes of GCC 12 and Clang 14 take a loaded library's thread-local block for one with an obsolete glibc header
// whenever it happens to begin 16 bytes into a page, and then read wild addresses. Mesa's driver has such blocks.
// Without the interception they are ordinary allocations of the loader, and leaks are found all the same.

// NOLINTBEGIN(readability-identifier-naming): the runtimes choose these names
extern "C" const char* __asan_default_options() { return "intercept_tls_get_addr=0"; }
extern "C" const char* __tsan_default_options() { return "intercept_tls_get_addr=0"; }

// libsndfile 1.2 loses this block when it refuses a damaged Ogg file. A file that we left open would leak others too.
extern "C" const char* __lsan_default_suppressions() { return "leak:vorbis_info_init\n"; }
extern "C" const char* __lsan_default_options() { return "print_suppressions=0"; }
// NOLINTEND(readability-identifier-naming)
