// libxml2's HTML parser, loaded when it is first needed. Its headers stay out of Swift, since they bring ICU's with them.
#include <stdbool.h>

/// What hears of a page. Each function returns false to stop the parser. Names are in lower case.
typedef struct {
    void *context;
    /// `attributes` is NULL, or has names and values in turn up to a NULL name. A value may be NULL.
    bool (*start)(void *context, const char *name, const char **attributes);
    bool (*end)(void *context, const char *name);
    bool (*text)(void *context, const unsigned char *bytes, int count);
} HTMLListener;

/// Call it once, before any page is parsed.
void html_prepare(void);

/// Parses valid UTF-8, whatever it declares. It builds no tree and loads nothing. Returns whether it came to the end.
bool html_parse(const unsigned char *bytes, int count, HTMLListener listener);
