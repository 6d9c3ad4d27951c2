#include "CCollation.h"

#include <string.h>
#include <unicode/ucol.h>
#include <unicode/uloc.h>
#include <unicode/ustring.h>

Collation *collation_open(void) {
    UErrorCode status = U_ZERO_ERROR;
    // The C locale would sort by code point, with all capitals first.
    const char *locale = uloc_getDefault();
    UCollator *collator = ucol_open(strcmp(locale, "en_US_POSIX") == 0 ? "" : locale, &status);
    ucol_setAttribute(collator, UCOL_NUMERIC_COLLATION, UCOL_ON, &status);
    return (Collation *)collator;
}

void collation_close(Collation *collation) { ucol_close((UCollator *)collation); }

size_t collation_key(const Collation *collation, const uint8_t *text, size_t length, uint8_t *key,
                     size_t capacity) {
    UChar units[COLLATION_TEXT_LIMIT + 1];
    int32_t count = 0;
    UErrorCode status = U_ZERO_ERROR;
    if (length > COLLATION_TEXT_LIMIT) length = COLLATION_TEXT_LIMIT;
    u_strFromUTF8WithSub(units, COLLATION_TEXT_LIMIT + 1, &count, (const char *)text,
                         (int32_t)length, 0xFFFD, NULL, &status);
    return (size_t)ucol_getSortKey((const UCollator *)collation, units, count, key,
                                   (int32_t)capacity);
}
