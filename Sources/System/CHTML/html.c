#include "html.h"

#include <libxml/HTMLparser.h>

typedef struct {
    HTMLListener listener;
    htmlParserCtxtPtr parser;
    bool is_stopped;
    bool is_at_end;
} Reading;

void html_prepare(void) { xmlInitParser(); }

static Reading *reading_of(void *parser) { return ((htmlParserCtxtPtr)parser)->_private; }

// xmlStopParser would free the input under the parser's feet. This state ends its loop just as well.
static void go_on(Reading *reading, bool goes_on) {
    if (goes_on) return;
    reading->is_stopped = true;
    reading->parser->instate = XML_PARSER_EOF;
    reading->parser->disableSAX = 2;
}

static void start(void *parser, const xmlChar *name, const xmlChar **attributes) {
    Reading *reading = reading_of(parser);
    go_on(reading, !reading->is_stopped
        && reading->listener.start(reading->listener.context, (const char *)name, (const char **)attributes));
}

static void end(void *parser, const xmlChar *name) {
    Reading *reading = reading_of(parser);
    go_on(reading, !reading->is_stopped && reading->listener.end(reading->listener.context, (const char *)name));
}

static void text(void *parser, const xmlChar *bytes, int count) {
    Reading *reading = reading_of(parser);
    go_on(reading, !reading->is_stopped && reading->listener.text(reading->listener.context, bytes, count));
}

static void finish(void *parser) {
    Reading *reading = reading_of(parser);
    xmlParserInputPtr input = reading->parser->input;
    reading->is_at_end = input && input->cur >= input->end;
}

bool html_parse(const unsigned char *bytes, int count, HTMLListener listener) {
    Reading reading = {listener, htmlNewParserCtxt(), false, false};
    if (!reading.parser) return false;
    // Without handlers for a document type and for entities, nothing outside the page can be asked for.
    *reading.parser->sax = (htmlSAXHandler){
        .startElement = start, .endElement = end, .characters = text, .ignorableWhitespace = text,
        .cdataBlock = text, .endDocument = finish, .initialized = 1,
    };
    reading.parser->_private = &reading;
    htmlCtxtReadMemory(
        reading.parser, (const char *)bytes, count, NULL, "UTF-8",
        HTML_PARSE_RECOVER | HTML_PARSE_NONET | HTML_PARSE_IGNORE_ENC | HTML_PARSE_NOERROR | HTML_PARSE_NOWARNING);
    htmlFreeParserCtxt(reading.parser);
    return reading.is_at_end && !reading.is_stopped;
}
