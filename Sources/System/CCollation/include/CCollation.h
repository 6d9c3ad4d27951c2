// ICU's collation, letter case and composition behind plain types, because its headers clash with
// the copy in Foundation.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct Collation Collation;

/// The order of a locale, with runs of digits compared as numbers. Null is the locale of messages.
Collation *_Nullable collation_open(const char *_Nullable locale);
void collation_close(Collation *_Nonnull collation);

/// Writes bytes that sort as the UTF-8 `text` does. Returns how many the key has, which may be more
/// than `capacity`. Only the first COLLATION_TEXT_LIMIT bytes of the text count.
size_t collation_key(const Collation *_Nonnull collation, const uint8_t *_Nullable text,
                     size_t length, uint8_t *_Nonnull key, size_t capacity);

/// Negative if `left` comes first.
int collation_compare(const Collation *_Nonnull collation, const uint8_t *_Nullable left,
                      size_t left_length, const uint8_t *_Nullable right, size_t right_length);

/// Writes the UTF-8 that a character folds to, and returns its length; or 0 if it stays as it is.
size_t collation_fold(uint32_t character, uint8_t *_Nonnull folded);

/// Whether a character stays as it is in composed text, whatever comes before it.
bool collation_is_stable(uint32_t character);

/// Writes up to COLLATION_TEXT_LIMIT bytes of text in normal form C, and returns its length; or 0 if
/// it is not UTF-8. `composed` needs room for three times as many.
size_t collation_compose(const uint8_t *_Nonnull text, size_t length, uint8_t *_Nonnull composed);

/// Has the keys of a collation tell apart only letters, and not their case, accents or width.
void collation_ignore_accents(Collation *_Nonnull collation);

typedef struct CaseMap CaseMap;
typedef enum __attribute__((enum_extensibility(closed))) { CaseMapUpper, CaseMapLower, CaseMapTitle } CaseMapKind;

CaseMap *_Nullable case_map_open(const char *_Nonnull locale);
void case_map_close(CaseMap *_Nonnull map);

/// Writes UTF-8 `text` in another case. Returns its length, which may be more than `capacity`; or -1.
int32_t case_map_apply(CaseMap *_Nonnull map, CaseMapKind kind, const uint8_t *_Nullable text, int32_t length,
                       uint8_t *_Nullable mapped, int32_t capacity);

#define COLLATION_TEXT_LIMIT 1024
#define COLLATION_FOLDED_LIMIT 16
