#include "digest.h"

#include <glib.h>

static void compute(GChecksumType type, const uint8_t *bytes, size_t count, uint8_t *digest) {
    gsize length = (gsize)g_checksum_type_get_length(type);
    GChecksum *checksum = g_checksum_new(type);
    g_checksum_update(checksum, bytes, (gssize)count);
    g_checksum_get_digest(checksum, digest, &length);
    g_checksum_free(checksum);
}

void digest_md5(const uint8_t *bytes, size_t count, uint8_t *digest) {
    compute(G_CHECKSUM_MD5, bytes, count, digest);
}

void digest_sha1(const uint8_t *bytes, size_t count, uint8_t *digest) {
    compute(G_CHECKSUM_SHA1, bytes, count, digest);
}
