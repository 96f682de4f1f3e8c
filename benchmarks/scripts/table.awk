# Prints one measure of the host's results for several platforms, with ratios and geometric means.
#
# Input:     PLATFORM FAMILY KERNEL BUILD_MS FIRST_MS BEST_MS LAUNCHES RESULT
# platforms: their names, separated by spaces; ratios divide the first one's time by each other's
# measure:   build, first or best
# detail:    kernels, families or total
#
# A family's figure is the geometric mean of its kernels, and the total is that of the families. A mean that
# would take in a failed kernel is not printed.

BEGIN {
    platform_count = split(platforms, platform, " ")
    field = measure == "build" ? 4 : measure == "first" ? 5 : 6
}

{
    if (!($2 in kernel_count))
        family[++family_count] = $2
    if (!($3 in seen))
        kernel[$2, ++kernel_count[$2]] = $3
    seen[$3] = 1
    if ($8 == "ok")
        time["kernel " $3, $1] = $field
}

function average(row, parts, count,    p, i, logs, complete) {
    for (p = 1; p <= platform_count; p++) {
        logs = 0
        complete = 1
        for (i = 1; i <= count; i++) {
            if ((parts[i], platform[p]) in time)
                logs += log(time[parts[i], platform[p]])
            else
                complete = 0
        }
        if (complete)
            time[row, platform[p]] = exp(logs / count)
    }
}

# Three significant digits at least, and no exponent.
function number(value) {
    return sprintf(value >= 100 ? "%.0f" : value >= 10 ? "%.1f" : value >= 1 ? "%.2f" : value >= 0.1 ? "%.3f" : "%.5f", value)
}

function print_row(label, row,    p, both) {
    printf "%-22s", label
    for (p = 1; p <= platform_count; p++)
        printf "%12s", (row, platform[p]) in time ? number(time[row, platform[p]]) : "failed"
    for (p = 2; p <= platform_count; p++) {
        both = (row, platform[1]) in time && (row, platform[p]) in time
        printf "%12s", both ? number(time[row, platform[1]] / time[row, platform[p]]) : "-"
    }
    printf "\n"
}

END {
    printf "%-22s", ""
    for (p = 1; p <= platform_count; p++)
        printf "%12s", platform[p]
    for (p = 2; p <= platform_count; p++)
        printf "%12s", "/" platform[p]
    printf "\n"

    for (f = 1; f <= family_count; f++) {
        name = family[f]
        families[f] = "family " name
        for (k = 1; k <= kernel_count[name]; k++)
            kernels[k] = "kernel " kernel[name, k]
        average(families[f], kernels, kernel_count[name])
        if (detail != "total")
            print_row(name, families[f])
        for (k = 1; detail == "kernels" && k <= kernel_count[name]; k++)
            print_row("  " kernel[name, k], kernels[k])
    }
    average("total", families, family_count)
    print_row("geometric mean", "total")
}
