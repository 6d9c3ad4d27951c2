#include "CCollation.h"

#include <string.h>
#include <unicode/ucasemap.h>
#include <unicode/uchar.h>
#include <unicode/ucol.h>
#include <unicode/uloc.h>
#include <unicode/unorm2.h>
#include <unicode/ustring.h>

Collation *collation_open(const char *locale) {
    UErrorCode status = U_ZERO_ERROR;
    if (locale == NULL) locale = uloc_getDefault();
    // The C locale would sort by code point, with all capitals first.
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

int collation_compare(const Collation *collation, const uint8_t *left, size_t left_length,
                      const uint8_t *right, size_t right_length) {
    UErrorCode status = U_ZERO_ERROR;
    return ucol_strcollUTF8((const UCollator *)collation, (const char *)left,
                            left_length > INT32_MAX ? INT32_MAX : (int32_t)left_length,
                            (const char *)right,
                            right_length > INT32_MAX ? INT32_MAX : (int32_t)right_length, &status);
}

size_t collation_fold(uint32_t character, uint8_t *folded) {
    if (!u_hasBinaryProperty((UChar32)character, UCHAR_CASED)) return 0;
    UChar original[2], units[8];
    int32_t count = 0, length = 0;
    UErrorCode status = U_ZERO_ERROR;
    U16_APPEND_UNSAFE(original, count, character);
    const int32_t new_count = u_strFoldCase(units, 8, original, count, U_FOLD_CASE_DEFAULT, &status);
    if (new_count == count && u_memcmp(units, original, count) == 0) return 0;
    u_strToUTF8((char *)folded, COLLATION_FOLDED_LIMIT, &length, units, new_count, &status);
    return U_SUCCESS(status) ? (size_t)length : 0;
}

bool collation_is_stable(uint32_t character) {
    return u_getIntPropertyValue((UChar32)character, UCHAR_NFC_QUICK_CHECK) == UNORM_YES;
}

size_t collation_compose(const uint8_t *text, size_t length, uint8_t *composed) {
    UChar units[COLLATION_TEXT_LIMIT], normal[3 * COLLATION_TEXT_LIMIT];
    int32_t count = 0, written = 0;
    UErrorCode status = U_ZERO_ERROR;
    if (length > COLLATION_TEXT_LIMIT) return 0;
    u_strFromUTF8(units, COLLATION_TEXT_LIMIT, &count, (const char *)text, (int32_t)length, &status);
    const UNormalizer2 *normalizer = unorm2_getNFCInstance(&status);
    count = unorm2_normalize(normalizer, units, count, normal, 3 * COLLATION_TEXT_LIMIT, &status);
    u_strToUTF8((char *)composed, 3 * (int32_t)length, &written, normal, count, &status);
    return U_SUCCESS(status) ? (size_t)written : 0;
}

void collation_ignore_accents(Collation *collation) {
    UErrorCode status = U_ZERO_ERROR;
    ucol_setStrength((UCollator *)collation, UCOL_PRIMARY);
    ucol_setAttribute((UCollator *)collation, UCOL_NUMERIC_COLLATION, UCOL_OFF, &status);
}

CaseMap *case_map_open(const char *locale) {
    UErrorCode status = U_ZERO_ERROR;
    return (CaseMap *)ucasemap_open(locale, 0, &status);
}

void case_map_close(CaseMap *map) { ucasemap_close((UCaseMap *)map); }

int32_t case_map_apply(CaseMap *map, CaseMapKind kind, const uint8_t *text, int32_t length, uint8_t *mapped,
                       int32_t capacity) {
    UErrorCode status = U_ZERO_ERROR;
    UCaseMap *rules = (UCaseMap *)map;
    char *to = (char *)mapped;
    const char *from = (const char *)text;
    const int32_t count = kind == CaseMapUpper   ? ucasemap_utf8ToUpper(rules, to, capacity, from, length, &status)
                          : kind == CaseMapLower ? ucasemap_utf8ToLower(rules, to, capacity, from, length, &status)
                                                 : ucasemap_utf8ToTitle(rules, to, capacity, from, length, &status);
    return U_SUCCESS(status) || status == U_BUFFER_OVERFLOW_ERROR ? count : -1;
}
