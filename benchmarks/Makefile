# Builds the C programs that bench runs. Without contraction the references round as the kernels say.
CFLAGS = -std=gnu11 -O2 -Wall -Wextra -Werror -ffp-contract=off
LDLIBS = -lOpenCL -lm
HOST_SOURCES = $(wildcard host/*.c host/families/*.c)
TRIVIAL_SOURCES = startup/trivial.c host/device.c host/data.c
FAULTS_SOURCES = faults/host.c host/device.c host/data.c
HEADERS = $(wildcard host/*.h)

.PHONY: all
all: target/host target/trivial target/faults

target/host: $(HOST_SOURCES) $(HEADERS) Makefile | target
	$(CC) $(CFLAGS) -DKERNEL_DIRECTORY='"$(CURDIR)/kernels"' -o $@ $(HOST_SOURCES) $(LDLIBS)

target/trivial: $(TRIVIAL_SOURCES) $(HEADERS) Makefile | target
	$(CC) $(CFLAGS) -o $@ $(TRIVIAL_SOURCES) $(LDLIBS)

target/faults: $(FAULTS_SOURCES) $(HEADERS) Makefile | target
	$(CC) $(CFLAGS) -D_GNU_SOURCE -o $@ $(FAULTS_SOURCES) $(LDLIBS)

target/soak: soak/soak.c ../examples/example.h Makefile | target
	$(CC) $(CFLAGS) -pthread -o $@ $< $(LDLIBS)

target/%.so: outside/%.c Makefile | target
	$(CC) $(CFLAGS) -D_GNU_SOURCE -shared -fPIC -o $@ $< -Wl,--as-needed -lOpenCL -ldl

.PHONY: x86
x86: $(addprefix target/x86/,text nbody matmul libm extended)

target/x86/%: x86/%.c Makefile | target/x86
	$(CC) $(CFLAGS) -O3 -o $@ $< -lm

target target/x86:
	mkdir -p $@

DSP_SOURCES = dsp/main.c dsp/native.c $(addprefix host/,data.c device.c job.c measure.c verify.c)

target/dsp: $(DSP_SOURCES) $(HEADERS) dsp/native.h dsp/kernels.cl Makefile | target
	$(CC) $(CFLAGS) -fno-tree-vectorize -DKERNEL_FILE='"$(CURDIR)/dsp/kernels.cl"' -o $@ $(DSP_SOURCES) $(LDLIBS)
