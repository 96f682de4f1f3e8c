#include <getopt.h>
#include <stdio.h>
#include <string.h>

char *optarg;
int optind = 1, opterr = 1, optopt;

static int complain(const char *program, const char *options, const char *complaint) {
    if (opterr && *options != ':') fprintf(stderr, "%s: %s -- '%c'\n", program, complaint, optopt);
    return '?';
}

// As POSIX has it: options end at the first other argument.
int getopt(int argc, char *const argv[], const char *options) {
    static char *rest = "";
    if (!*rest) {
        if (optind >= argc || argv[optind][0] != '-' || !argv[optind][1]) return -1;
        rest = argv[optind++] + 1;
        if (!strcmp(rest, "-")) {
            rest++;
            return -1;
        }
    }
    optopt = *rest++;
    const char *known = optopt == ':' ? NULL : strchr(options, optopt);
    if (!known) return complain(argv[0], options, "invalid option");
    if (known[1] == ':') {
        if (!*rest && optind == argc)
            return *options == ':' ? ':' : complain(argv[0], options, "option requires an argument");
        optarg = *rest ? rest : argv[optind++];
        rest = "";
    }
    return optopt;
}
