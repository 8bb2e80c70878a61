#include "system/dates.h"

#include <ctype.h>
#include <time.h>

enum { MINUTE = 60, HOUR = 60 * MINUTE, DAY = 24 * HOUR };

/* Each of these two moves past what it finds, and leaves `at` alone if that isn't there. */
static bool take_one_of(const char **at, const char *characters) {
    const bool found = **at && strchr(characters, **at);
    *at += found;
    return found;
}

static bool take_number(const char **at, int digits, int least, int most, int *number) {
    int value = 0;
    for (int i = 0; i < digits; i++) {
        if (!isdigit((unsigned char)(*at)[i]))
            return false;
        value = 10 * value + (*at)[i] - '0';
    }
    if (value < least || value > most)
        return false;
    *at += digits;
    *number = value;
    return true;
}

static int days_in(int year, int month) {
    static const int days[] = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    return days[month - 1] + (month == 2 && year % 4 == 0 && (year % 100 != 0 || year % 400 == 0));
}

static bool take_day(const char **at, struct tm *date) {
    int year, month;
    if (!take_number(at, 4, 1970, 9999, &year) || !take_one_of(at, "-") ||
        !take_number(at, 2, 1, 12, &month) || !take_one_of(at, "-"))
        return false;
    date->tm_year = year - 1900;
    date->tm_mon = month - 1;
    return take_number(at, 2, 1, days_in(year, month), &date->tm_mday);
}

static bool take_time(const char **at, struct tm *date) {
    if (!(take_number(at, 2, 0, 23, &date->tm_hour) || take_number(at, 1, 0, 9, &date->tm_hour)) ||
        !take_one_of(at, ":-") || !take_number(at, 2, 0, 59, &date->tm_min))
        return false;
    /* After "23:59" a dash begins a zone, and after "23-59" the seconds. */
    const char separator[] = {(*at)[-3], '\0'};
    if (take_one_of(at, separator) && !take_number(at, 2, 0, 60, &date->tm_sec))
        return false;
    if (take_one_of(at, "."))
        *at += strspn(*at, "0123456789");
    return true;
}

static bool take_zone(const char **at, int *ahead_of_utc) {
    const int sign = **at == '-' ? -1 : 1;
    int hours = 0, minutes = 0;
    if (!take_one_of(at, "Z")) {
        if (!take_one_of(at, "+-") || !take_number(at, 2, 0, 14, &hours))
            return false;
        take_one_of(at, ":");
        take_number(at, 2, 0, 59, &minutes);
    }
    *ahead_of_utc = sign * (hours * HOUR + minutes * MINUTE);
    return true;
}

/* Standard C has mktime for local time, and nothing for UTC. */
static int64_t utc_seconds(const struct tm *date) {
    int64_t days = date->tm_mday - 1;
    for (int year = 1970; year <= date->tm_year + 1900; year++)
        for (int month = 1; month <= (year < date->tm_year + 1900 ? 12 : date->tm_mon); month++)
            days += days_in(year, month);
    return days * DAY + (date->tm_hour * HOUR + date->tm_min * MINUTE + date->tm_sec);
}

bool ty_read_date(ty_span text, int64_t *seconds) {
    char copy[64];
    const char *at = copy;
    struct tm date = {.tm_hour = 23, .tm_min = 59, .tm_sec = 59, .tm_isdst = -1};
    ty_span_copy(ty_span_trim(text), copy, sizeof copy);
    if (!take_day(&at, &date) || (take_one_of(&at, " T-") && !take_time(&at, &date)))
        return false;
    if (*at == '\0') {
        *seconds = mktime(&date);
        return *seconds != -1;
    }
    int ahead_of_utc;
    take_one_of(&at, " ");
    if (!take_zone(&at, &ahead_of_utc) || *at != '\0')
        return false;
    *seconds = utc_seconds(&date) - ahead_of_utc;
    return true;
}
