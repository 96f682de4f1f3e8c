#include <sched.h>
#include <stdio.h>
#include <sys/resource.h>
#include <unistd.h>

#include "system.h"

enum { MILLION = 1000000, DAY = 24 * 60 * 60, FIRST_YEAR = 1970, TM_FIRST_YEAR = 1900, THURSDAY = 4 };

clock_t clock(void) { return (clock_t)(long long)(system_seconds() * CLOCKS_PER_SEC); }

time_t time(time_t *result) {
    time_t now = (time_t)system_seconds();
    if (result) *result = now;
    return now;
}

double difftime(time_t later, time_t earlier) { return (double)later - earlier; }

int clock_gettime(clockid_t which, struct timespec *now) {
    double seconds = system_seconds();
    now->tv_sec = (time_t)seconds;
    now->tv_nsec = (long)((seconds - now->tv_sec) * 1e9);
    return 0;
}

int gettimeofday(struct timeval *now, void *zone) {
    struct timespec exact;
    clock_gettime(CLOCK_REALTIME, &exact);
    *now = (struct timeval){exact.tv_sec, exact.tv_nsec / 1000};
    return 0;
}

int getrusage(int who, struct rusage *usage) {
    *usage = (struct rusage){0};
    return gettimeofday(&usage->ru_utime, NULL);
}

int sched_yield(void) { return 0; }

int nanosleep(const struct timespec *span, struct timespec *remaining) {
    system_sleep(span->tv_sec, span->tv_nsec);
    return 0;
}

unsigned sleep(unsigned seconds) {
    system_sleep(seconds, 0);
    return 0;
}

int usleep(unsigned microseconds) {
    system_sleep(microseconds / MILLION, microseconds % MILLION * 1000);
    return 0;
}

// Every fourth year that a 32-bit time can be in is a leap year.
static int days_in_year(int year) { return 365 + (year % 4 == 0); }

static int days_in_month(int year, int month) { return month == 1 ? 28 + (year % 4 == 0) : 31 - month % 7 % 2; }

struct tm *gmtime(const time_t *moment) {
    static struct tm result;
    int days = *moment / DAY - (*moment % DAY < 0), seconds = (*moment % DAY + DAY) % DAY, year = FIRST_YEAR, month = 0;
    int weekday = ((days + THURSDAY) % 7 + 7) % 7;
    while (days < 0) days += days_in_year(--year);
    while (days >= days_in_year(year)) days -= days_in_year(year++);
    int day_of_year = days;
    while (days >= days_in_month(year, month)) days -= days_in_month(year, month++);
    result = (struct tm){seconds % 60, seconds / 60 % 60, seconds / 3600, days + 1, month, year - TM_FIRST_YEAR,
                         weekday,      day_of_year,       0};
    return &result;
}

struct tm *localtime(const time_t *moment) { return gmtime(moment); }

// Like snprintf, gives the length that the field needs.
static size_t print_field(char *out, size_t size, char field, const struct tm *t) {
    static const char *const days[] = {"Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"};
    static const char *const months[] = {"January", "February", "March",     "April",   "May",      "June",
                                         "July",    "August",   "September", "October", "November", "December"};
    switch (field) {
    case 'a': return snprintf(out, size, "%.3s", days[t->tm_wday]);
    case 'A': return snprintf(out, size, "%s", days[t->tm_wday]);
    case 'b': return snprintf(out, size, "%.3s", months[t->tm_mon]);
    case 'B': return snprintf(out, size, "%s", months[t->tm_mon]);
    case 'd': return snprintf(out, size, "%02d", t->tm_mday);
    case 'e': return snprintf(out, size, "%2d", t->tm_mday);
    case 'F': return snprintf(out, size, "%d-%02d-%02d", t->tm_year + TM_FIRST_YEAR, t->tm_mon + 1, t->tm_mday);
    case 'H': return snprintf(out, size, "%02d", t->tm_hour);
    case 'I': return snprintf(out, size, "%02d", (t->tm_hour + 11) % 12 + 1);
    case 'j': return snprintf(out, size, "%03d", t->tm_yday + 1);
    case 'm': return snprintf(out, size, "%02d", t->tm_mon + 1);
    case 'M': return snprintf(out, size, "%02d", t->tm_min);
    case 'p': return snprintf(out, size, t->tm_hour < 12 ? "AM" : "PM");
    case 'S': return snprintf(out, size, "%02d", t->tm_sec);
    case 'T': return snprintf(out, size, "%02d:%02d:%02d", t->tm_hour, t->tm_min, t->tm_sec);
    case 'y': return snprintf(out, size, "%02d", t->tm_year % 100);
    case 'Y': return snprintf(out, size, "%d", t->tm_year + TM_FIRST_YEAR);
    case 'Z': return snprintf(out, size, "UTC");
    default: return snprintf(out, size, field == '%' ? "%c" : "%%%c", field);
    }
}

size_t strftime(char *out, size_t size, const char *format, const struct tm *t) {
    size_t length = 0;
    for (; *format && length < size; format++) {
        if (*format == '%' && format[1])
            length += print_field(out + length, size - length, *++format, t);
        else
            out[length++] = *format;
    }
    if (length >= size) return 0;
    out[length] = '\0';
    return length;
}

char *asctime(const struct tm *t) {
    static char text[sizeof "Thu Jan  1 00:00:00 1970\n"];
    return strftime(text, sizeof text, "%a %b %e %T %Y\n", t) ? text : NULL;
}

char *ctime(const time_t *moment) { return asctime(localtime(moment)); }
