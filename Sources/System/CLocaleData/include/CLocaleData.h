// What ICU knows of languages, currencies and zones, behind plain types. All text is UTF-8.
#pragma once

#include <stdbool.h>
#include <stdint.h>

/// Gets one string, and its place under the resource that is being visited, such as "format/wide/0".
typedef void (*LocaleDataVisitor)(void *_Nonnull context, const char *_Nonnull path,
                                  const char *_Nonnull text);

int32_t locale_data_count(void);
const char *_Nonnull locale_data_name(int32_t index);

/// Visits the strings under `path` that the bundle has itself, without those that it inherits.
void locale_data_visit(const char *_Nullable package, const char *_Nonnull bundle,
                       const char *_Nonnull path, void *_Nonnull context,
                       LocaleDataVisitor _Nonnull visit);

/// Visits the ISO code of each currency, past or present.
void locale_data_visit_currency_codes(void *_Nonnull context, LocaleDataVisitor _Nonnull visit);

/// Visits the symbol that a locale has for its own currency, if it has one.
void locale_data_visit_currency_symbol(const char *_Nonnull locale, void *_Nonnull context,
                                       LocaleDataVisitor _Nonnull visit);

/// The minutes by which a zone such as "Europe/Paris" is east of UTC at a local time, in standard time
/// and further for daylight saving. False if there is no such zone.
bool locale_data_zone_offset(const char *_Nonnull zone, int32_t year, int32_t month, int32_t day,
                             int32_t minute, int32_t *_Nonnull standard, int32_t *_Nonnull daylight);
