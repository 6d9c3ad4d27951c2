#include "keyring.h"

#include <libsecret/secret.h>

static const SecretSchema schema = {
    .name = "rowan.Connection",
    .attributes = {{"address", SECRET_SCHEMA_ATTRIBUTE_STRING}},
};

char *keyring_look_up(const char *address) {
    return secret_password_lookup_sync(&schema, NULL, NULL, "address", address, NULL);
}

bool keyring_store(const char *address, const char *label, const char *password) {
    return secret_password_store_sync(&schema, SECRET_COLLECTION_DEFAULT, label, password, NULL, NULL,
                                      "address", address, NULL);
}
