#undef assert

#ifdef NDEBUG
#define assert(condition) ((void)0)
#else
_Noreturn void __assert_failed(const char *condition);
#define assert(condition) ((condition) ? (void)0 : __assert_failed(#condition))
#endif

#define static_assert _Static_assert
