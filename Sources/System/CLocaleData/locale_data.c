#include "CLocaleData.h"

#include <stdio.h>
#include <string.h>
#include <unicode/ucal.h>
#include <unicode/ucurr.h>
#include <unicode/uloc.h>
#include <unicode/ures.h>
#include <unicode/ustring.h>

enum { TEXT_LIMIT = 256 };

int32_t locale_data_count(void) { return uloc_countAvailable(); }

const char *locale_data_name(int32_t index) { return uloc_getAvailable(index); }

static void visit_text(const UChar *units, int32_t count, const char *path, void *context,
                       LocaleDataVisitor visit) {
    char text[TEXT_LIMIT];
    UErrorCode status = U_ZERO_ERROR;
    u_strToUTF8(text, TEXT_LIMIT, NULL, units, count, &status);
    if (status == U_ZERO_ERROR) visit(context, path, text);
}

static void visit_resource(const UResourceBundle *resource, const char *path, void *context,
                           LocaleDataVisitor visit) {
    UErrorCode status = U_ZERO_ERROR;
    const UResType type = ures_getType(resource);
    if (type == URES_STRING) {
        int32_t count = 0;
        const UChar *units = ures_getString(resource, &count, &status);
        if (U_SUCCESS(status)) visit_text(units, count, path, context, visit);
    }
    if (type != URES_TABLE && type != URES_ARRAY) return;
    for (int32_t index = 0; index < ures_getSize(resource); index++) {
        status = U_ZERO_ERROR;
        UResourceBundle *child = ures_getByIndex(resource, index, NULL, &status);
        if (U_SUCCESS(status)) {
            char longer[TEXT_LIMIT];
            const char *slash = *path ? "/" : "";
            if (type == URES_TABLE) {
                snprintf(longer, TEXT_LIMIT, "%s%s%s", path, slash, ures_getKey(child));
            } else {
                snprintf(longer, TEXT_LIMIT, "%s%s%d", path, slash, index);
            }
            visit_resource(child, longer, context, visit);
        }
        ures_close(child);
    }
}

void locale_data_visit(const char *package, const char *bundle, const char *path, void *context,
                       LocaleDataVisitor visit) {
    UErrorCode status = U_ZERO_ERROR;
    UResourceBundle *resource = ures_openDirect(package, bundle, &status);
    char keys[TEXT_LIMIT], *rest = NULL;
    snprintf(keys, TEXT_LIMIT, "%s", path);
    for (char *key = strtok_r(keys, "/", &rest); key; key = strtok_r(NULL, "/", &rest)) {
        UResourceBundle *child = ures_getByKey(resource, key, NULL, &status);
        ures_close(resource);
        resource = child;
    }
    if (U_SUCCESS(status)) visit_resource(resource, "", context, visit);
    ures_close(resource);
}

void locale_data_visit_currency_codes(void *context, LocaleDataVisitor visit) {
    UErrorCode status = U_ZERO_ERROR;
    UEnumeration *codes = ucurr_openISOCurrencies(UCURR_COMMON, &status);
    for (const char *code; (code = uenum_next(codes, NULL, &status));) visit(context, "", code);
    uenum_close(codes);
}

void locale_data_visit_currency_symbol(const char *locale, void *context, LocaleDataVisitor visit) {
    UErrorCode status = U_ZERO_ERROR;
    UChar code[4];
    int32_t count = 0;
    if (ucurr_forLocale(locale, code, 4, &status) != 3) return;
    const UChar *symbol = ucurr_getName(code, locale, UCURR_SYMBOL_NAME, NULL, &count, &status);
    if (U_SUCCESS(status)) visit_text(symbol, count, "", context, visit);
}

bool locale_data_zone_offset(const char *zone, int32_t year, int32_t month, int32_t day,
                             int32_t minute, int32_t *standard, int32_t *daylight) {
    UErrorCode status = U_ZERO_ERROR;
    UChar name[TEXT_LIMIT], canonical[TEXT_LIMIT];
    int32_t count = 0;
    UBool is_known = false;
    u_strFromUTF8(name, TEXT_LIMIT, &count, zone, -1, &status);
    ucal_getCanonicalTimeZoneID(name, count, canonical, TEXT_LIMIT, &is_known, &status);
    if (U_FAILURE(status) || !is_known) return false;
    UCalendar *calendar = ucal_open(name, count, "", UCAL_GREGORIAN, &status);
    if (U_FAILURE(status)) return false;
    ucal_setDateTime(calendar, year, month - 1, day, minute / 60, minute % 60, 0, &status);
    *standard = ucal_get(calendar, UCAL_ZONE_OFFSET, &status) / 60000;
    *daylight = ucal_get(calendar, UCAL_DST_OFFSET, &status) / 60000;
    ucal_close(calendar);
    return U_SUCCESS(status);
}
