// Runs cases on the real processor. Every case ends with an exception, if only that of an int3, and the signal's
// handler swaps its state for that of the next. The cases lie in a shared file, where their results replace them.
// A byte on standard input says how many there are, and is echoed when they are done.
// RealProcessor.java defines CODE, CODE_BYTES, DATA, DATA_BYTES, FS_BASE, GS_BASE and MOST_CASES.
#include <asm/prctl.h>
#include <fcntl.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <ucontext.h>
#include <unistd.h>

enum { PAGE = 4096, FXSAVE_USED = 416, XSAVE_MAGIC_AT = 464, XSAVE_MAGIC = 0x46505853, XSAVE_HEADER_AT = 512 };
enum { X87_AND_SSE = 3, ID_FLAG = 1 << 21 };

// As in State.java.
struct state {
  uint8_t floats[512];
  uint64_t registers[16], rflags, rip, vector, fault_address;
  uint8_t data[DATA_BYTES];
};

static struct {
  uint8_t code[CODE_BYTES];
  struct state cases[MOST_CASES];
} *batch;

static const int places[16] = {REG_RAX, REG_RCX, REG_RDX, REG_RBX, REG_RSP, REG_RBP, REG_RSI, REG_RDI,
                               REG_R8,  REG_R9,  REG_R10, REG_R11, REG_R12, REG_R13, REG_R14, REG_R15};
static uint8_t count, started;

static void save(struct state *state, const mcontext_t *context) {
  memcpy(state->floats, context->fpregs, FXSAVE_USED);
  for (int i = 0; i < 16; i++) state->registers[i] = context->gregs[places[i]];
  state->rflags = context->gregs[REG_EFL];
  state->rip = context->gregs[REG_RIP];
  state->vector = context->gregs[REG_TRAPNO];
  state->fault_address = context->gregs[REG_CR2];
  memcpy(state->data, (void *)DATA, DATA_BYTES);
}

static void load(const struct state *state, mcontext_t *context) {
  uint8_t *floats = (uint8_t *)context->fpregs;
  memcpy(floats, state->floats, FXSAVE_USED);
  if (*(uint32_t *)(floats + XSAVE_MAGIC_AT) == XSAVE_MAGIC) floats[XSAVE_HEADER_AT] |= X87_AND_SSE;
  for (int i = 0; i < 16; i++) context->gregs[places[i]] = state->registers[i];
  context->gregs[REG_EFL] = state->rflags;
  context->gregs[REG_RIP] = state->rip;
  memcpy((void *)DATA, state->data, DATA_BYTES);
  // The return from a signal leaves this flag as the handler has it.
  __builtin_ia32_writeeflags_u64(state->rflags & ID_FLAG);
}

// The C library's thread pointer is gone, so only its bare functions work here.
static void swap_cases(int signal, siginfo_t *info, void *interrupted) {
  (void)signal, (void)info;
  mcontext_t *context = &((ucontext_t *)interrupted)->uc_mcontext;
  if (started > 0) save(&batch->cases[started - 1], context);
  if (started == count) {
    if (count > 0) syscall(SYS_write, STDOUT_FILENO, &count, 1);
    if (syscall(SYS_read, STDIN_FILENO, &count, 1) != 1) syscall(SYS_exit_group, 0);
    memcpy((void *)CODE, batch->code, CODE_BYTES);
    started = 0;
  }
  load(&batch->cases[started++], context);
}

static void *map(uintptr_t address, size_t bytes, int rights, int flags, int file) {
  void *start = mmap((void *)address, bytes, rights, flags, file, 0);
  if (start == MAP_FAILED) {
    perror("mmap");
    exit(1);
  }
  return start;
}

int main(int argc, char **argv) {
  static uint8_t stack[1 << 17];
  if (argc != 2) return 2;
  int fixed = MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED_NOREPLACE;
  batch = map(0, sizeof *batch, PROT_READ | PROT_WRITE, MAP_SHARED, open(argv[1], O_RDWR));
  map(CODE, PAGE, PROT_READ | PROT_WRITE | PROT_EXEC, fixed, -1);
  map(DATA, DATA_BYTES, PROT_READ | PROT_WRITE, fixed, -1);
  map(DATA + DATA_BYTES, PAGE, PROT_READ, fixed, -1);
  sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, NULL);
  const int signals[] = {SIGTRAP, SIGSEGV, SIGBUS, SIGILL, SIGFPE};
  for (size_t i = 0; i < sizeof signals / sizeof *signals; i++) {
    sigaction(signals[i], &(struct sigaction){.sa_sigaction = swap_cases, .sa_flags = SA_SIGINFO | SA_ONSTACK}, NULL);
  }
  syscall(SYS_arch_prctl, ARCH_SET_GS, GS_BASE);
  syscall(SYS_arch_prctl, ARCH_SET_FS, FS_BASE);
  __builtin_trap();
}
