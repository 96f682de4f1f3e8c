# Builds the C programs that bench and conformance run. Without contraction the references round as the kernels say.
CFLAGS = -std=gnu11 -O2 -Wall -Wextra -Werror -ffp-contract=off
LDLIBS = -lOpenCL -lm
HOST_SOURCES = $(wildcard host/*.c host/families/*.c)

target/host: $(HOST_SOURCES) $(wildcard host/*.h) Makefile
	mkdir -p target
	$(CC) $(CFLAGS) -DKERNEL_DIRECTORY='"$(CURDIR)/kernels"' -o $@ $(HOST_SOURCES) $(LDLIBS)
