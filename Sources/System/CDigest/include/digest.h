// GLib's checksums behind plain types, so that the engine sees none of its headers.
#include <stddef.h>
#include <stdint.h>

/// `digest` has room for 16 bytes.
void digest_md5(const uint8_t *bytes, size_t count, uint8_t *digest);

/// `digest` has room for 20 bytes.
void digest_sha1(const uint8_t *bytes, size_t count, uint8_t *digest);
