// libsecret's password calls, which take a variable list of arguments that Swift cannot pass.
#include <stdbool.h>

/// Returns NULL if there is none, or no keyring. The caller frees the result.
char *keyring_look_up(const char *address);

bool keyring_store(const char *address, const char *label, const char *password);
